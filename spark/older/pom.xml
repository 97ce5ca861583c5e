<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.arrayfuse</groupId>
    <artifactId>arrayfuse-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>arrayfuse-older-spark</artifactId>
  <packaging>pom</packaging>
  <description>Runs the plugin's tests, as they were compiled, with its shipped jar in an older Spark.</description>

  <properties>
    <plugin.jar>${project.basedir}/../target/arrayfuse-spark${jdk.suffix}.jar</plugin.jar>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${older.spark}</version>
      <scope>test</scope>
    </dependency>
    <!-- Only so that the jar is built first. -->
    <dependency>
      <groupId>dev.arrayfuse</groupId>
      <artifactId>arrayfuse-spark</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.4</version>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
            <configuration>
              <!-- The tests of the other modules are skipped for this build. -->
              <skip>false</skip>
              <skipTests>false</skipTests>
              <failIfNoTests>true</failIfNoTests>
              <testClassesDirectory>${project.basedir}/../target/test-classes${jdk.suffix}</testClassesDirectory>
              <includes>
                <include>ParquetInputTest</include>
              </includes>
              <additionalClasspathElements>
                <additionalClasspathElement>${plugin.jar}</additionalClasspathElement>
              </additionalClasspathElements>
              <argLine>${spark.jvm.flags} ${jdk.flags} ${quick.compiler} -Xmx3g -XX:+UseSerialGC</argLine>
              <systemPropertyVariables>
                <arrayfuse.root>${project.basedir}/../..</arrayfuse.root>
                <arrayfuse.spark.jar>${plugin.jar}</arrayfuse.spark.jar>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
