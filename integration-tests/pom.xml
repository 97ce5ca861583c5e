<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.arrayfuse</groupId>
    <artifactId>arrayfuse-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>arrayfuse-integration-tests</artifactId>
  <description>Conformance, parity, command and packaging tests.</description>

  <properties>
    <module.name>dev.arrayfuse.it</module.name>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.arrayfuse</groupId>
      <artifactId>arrayfuse-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.arrayfuse</groupId>
      <artifactId>arrayfuse-gpu-kernels</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>flight-core</artifactId>
      <scope>test</scope>
      <exclusions>
        <!-- Arrow wants one allocator on the class path, and ArrayFuse brings one. -->
        <exclusion>
          <groupId>org.apache.arrow</groupId>
          <artifactId>arrow-memory-netty</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <compileSourceRoot>${project.basedir}/src/test/java</compileSourceRoot>
                <compileSourceRoot>${project.basedir}/../examples</compileSourceRoot>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- Most Arm servers have vectors of 128 bits, for which some primitives are others. -->
          <execution>
            <id>narrow-vectors</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>
                <include>ConformanceTest</include>
                <include>FusedLoopsTest</include>
                <include>LanesTest</include>
              </includes>
              <environmentVariables>
                <JDK_JAVA_OPTIONS>-XX:MaxVectorSize=16</JDK_JAVA_OPTIONS>
              </environmentVariables>
              <reportNameSuffix>128</reportNameSuffix>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The *IT classes run the distribution, so they wait until it has been packaged. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.4</version>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <systemPropertyVariables>
            <arrayfuse.root>${project.basedir}/..</arrayfuse.root>
            <arrayfuse.version>${project.version}</arrayfuse.version>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>fuzz</id>
      <dependencies>
        <dependency>
          <groupId>com.code-intelligence</groupId>
          <artifactId>jazzer</artifactId>
          <version>0.30.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>soak</id>
      <activation>
        <property>
          <name>arrayfuse.soak.backend</name>
        </property>
      </activation>
      <properties>
        <!-- A heap that the collector resized would hide the rest of resident memory. -->
        <test.heap>-Xms768m -Xmx768m -XX:+AlwaysPreTouch</test.heap>
      </properties>
    </profile>
  </profiles>
</project>
