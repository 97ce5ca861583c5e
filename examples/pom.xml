<?xml version="1.0" encoding="UTF-8"?>
<!-- A project of its own, which takes ArrayFuse from the Maven repository. Copy it to start yours. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>arrayfuse-examples</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
    <arrayfuse.version>0.1.0-SNAPSHOT</arrayfuse.version>
    <example>BatchExample</example>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.arrayfuse</groupId>
      <artifactId>arrayfuse</artifactId>
      <version>${arrayfuse.version}</version>
    </dependency>
    <!-- Arrow logs through SLF4J, which warns if a program has chosen no logger. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>runtime</scope>
    </dependency>
    <!-- For ParquetStreamExample. -->
    <dependency>
      <groupId>dev.arrayfuse</groupId>
      <artifactId>arrayfuse-io</artifactId>
      <version>${arrayfuse.version}</version>
    </dependency>
    <!-- For FlightExample. Arrow wants one allocator on the class path, and ArrayFuse brings one. -->
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>flight-core</artifactId>
      <version>19.0.0</version>
      <exclusions>
        <exclusion>
          <groupId>org.apache.arrow</groupId>
          <artifactId>arrow-memory-netty</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>.</sourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <commandlineArgs>--add-opens=java.base/java.nio=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED --add-modules=jdk.incubator.vector -classpath %classpath examples.${example}</commandlineArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
