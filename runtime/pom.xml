<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.arrayfuse</groupId>
    <artifactId>arrayfuse-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>arrayfuse</artifactId>
  <description>The public API: compiles a projection and evaluates it over Arrow batches.</description>

  <properties>
    <module.name>dev.arrayfuse</module.name>
    <javadoc.excluded>dev.arrayfuse.internal,dev.arrayfuse.internal.*</javadoc.excluded>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.arrayfuse</groupId>
      <artifactId>arrayfuse-cpu-fallback</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-memory-unsafe</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
