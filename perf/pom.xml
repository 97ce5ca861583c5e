<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.arrayfuse</groupId>
    <artifactId>arrayfuse-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>arrayfuse-perf</artifactId>
  <description>Workloads, the performance report, and JMH benchmarks.</description>

  <properties>
    <module.name>dev.arrayfuse.perf</module.name>
    <jmh.version>1.37</jmh.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.arrayfuse</groupId>
      <artifactId>arrayfuse</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.arrayfuse</groupId>
      <artifactId>arrayfuse-io</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- The command fetches it on demand: keep the version in DuckDb.java the same. -->
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <version>2.0.0.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- mvn -q -pl perf -am process-test-classes -Djmh='JMH ARGUMENTS' runs the benchmarks. -->
    <profile>
      <id>jmh</id>
      <activation>
        <property>
          <name>jmh</name>
        </property>
      </activation>
      <build>
        <!-- Apart from the usual build, whose classes JMH's processor has not seen. -->
        <directory>${project.basedir}/target/jmh</directory>
        <plugins>
          <!-- Without a toolchain, the JVM below would be whichever is on the PATH. -->
          <plugin>
            <artifactId>maven-toolchains-plugin</artifactId>
            <configuration>
              <useJdk>Never</useJdk>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <annotationProcessorPaths>
                    <path>
                      <groupId>org.openjdk.jmh</groupId>
                      <artifactId>jmh-generator-annprocess</artifactId>
                      <version>${jmh.version}</version>
                    </path>
                  </annotationProcessorPaths>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <executions>
              <execution>
                <phase>process-test-classes</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>java</executable>
                  <classpathScope>test</classpathScope>
                  <!-- The forked JVMs inherit these flags. -->
                  <commandlineArgs>--add-modules=jdk.incubator.vector --add-opens=java.base/java.nio=ALL-UNNAMED --enable-native-access=ALL-UNNAMED ${jdk.flags} -classpath %classpath org.openjdk.jmh.Main -foe true ${jmh}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
