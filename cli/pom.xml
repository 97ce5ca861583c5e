<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.arrayfuse</groupId>
    <artifactId>arrayfuse-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>arrayfuse-cli</artifactId>
  <description>The arrayfuse command.</description>

  <properties>
    <module.name>dev.arrayfuse.cli</module.name>
    <distribution>${project.build.directory}/arrayfuse</distribution>
    <archive.name>arrayfuse-${project.version}</archive.name>
    <archive.skip>false</archive.skip>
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
      <groupId>dev.arrayfuse</groupId>
      <artifactId>arrayfuse-perf</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.arrayfuse</groupId>
      <artifactId>arrayfuse-gpu-kernels</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>dev.arrayfuse.internal.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
              <useUniqueVersions>false</useUniqueVersions>
            </manifest>
            <!-- As flags, these would keep the JVM from using its archived module graph. -->
            <manifestEntries>
              <Add-Opens>java.base/java.nio</Add-Opens>
              <Add-Exports>java.base/jdk.internal.module</Add-Exports>
              <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>arrayfuse</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <descriptors>
                <descriptor>src/main/assembly/distribution.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <echo file="${distribution}/libexec/java-release" message="${maven.compiler.release}"/>
                <!-- A JDK that cannot make the cache still gets a working distribution. -->
                <exec executable="sh" osfamily="unix">
                  <arg value="${distribution}/libexec/train"/>
                </exec>
                <!-- ./arrayfuse compares the sources with this file's time. The assembly's files keep their old times. -->
                <touch file="${distribution}/libexec/built"/>
              </target>
            </configuration>
          </execution>
          <execution>
            <id>archive</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <skip>${archive.skip}</skip>
              <target>
                <!-- The cache is left out: it fits only the JDK that made it. -->
                <tar destfile="${project.build.directory}/${archive.name}.tar.gz" compression="gzip">
                  <tarfileset dir="${distribution}" prefix="${archive.name}" includes="bin/*" filemode="755"/>
                  <tarfileset dir="${distribution}" prefix="${archive.name}" excludes="bin/*,libexec/cache,libexec/built"/>
                </tar>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
