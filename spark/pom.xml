<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.arrayfuse</groupId>
    <artifactId>arrayfuse-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>arrayfuse-spark</artifactId>
  <description>The plugin for Apache Spark.</description>

  <properties>
    <module.name>dev.arrayfuse.spark</module.name>
    <spark.version>4.3.0</spark.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.arrayfuse</groupId>
      <artifactId>arrayfuse</artifactId>
      <version>${project.version}</version>
      <!-- Spark brings Arrow, with Netty's allocator. -->
      <exclusions>
        <exclusion>
          <groupId>org.apache.arrow</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.arrayfuse</groupId>
      <artifactId>arrayfuse-gpu-kernels</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
      <exclusions>
        <exclusion>
          <groupId>org.apache.arrow</groupId>
          <artifactId>*</artifactId>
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
          <!-- The recorded cases are read by the classes that read them for the library. -->
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <!-- Those of `older` are these, whatever else is skipped. -->
              <skip>false</skip>
              <compileSourceRoots>
                <compileSourceRoot>${project.basedir}/src/test/java</compileSourceRoot>
                <compileSourceRoot>${project.basedir}/../integration-tests/src/test/java</compileSourceRoot>
              </compileSourceRoots>
              <testIncludes>
                <testInclude>**/spark/**/*.java</testInclude>
                <testInclude>**/it/conformance/Batches.java</testInclude>
                <testInclude>**/it/conformance/Case.java</testInclude>
                <testInclude>**/it/conformance/Corpus.java</testInclude>
                <testInclude>**/it/conformance/Decoder.java</testInclude>
                <testInclude>**/it/conformance/Table.java</testInclude>
              </testIncludes>
            </configuration>
          </execution>
          <execution>
            <id>default-compile</id>
            <configuration>
              <excludes>
                <exclude>**/ArrayFuseExtensions.java</exclude>
              </excludes>
            </configuration>
          </execution>
          <!-- On an old JDK this class must still load, to say what to change. -->
          <execution>
            <id>entry</id>
            <phase>compile</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>8</release>
              <enablePreview>false</enablePreview>
              <includes>
                <include>**/ArrayFuseExtensions.java</include>
              </includes>
              <compilerArgs combine.self="override">
                <arg>-Xlint:-options</arg>
                <arg>-implicit:none</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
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
              <argLine>${spark.jvm.flags} ${jdk.flags} -XX:TieredStopAtLevel=1</argLine>
              <systemPropertyVariables>
                <arrayfuse.requireDevice>${arrayfuse.requireDevice}</arrayfuse.requireDevice>
                <arrayfuse.root>${project.basedir}/..</arrayfuse.root>
                <arrayfuse.spark.jar>${project.build.directory}/arrayfuse-spark${jdk.suffix}.jar</arrayfuse.spark.jar>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The tests are many short queries, for which the optimizing compiler costs more than it gains. -->
          <argLine>${spark.jvm.flags} ${jdk.flags} ${quick.compiler} -Xmx3g ${test.jvm.flags}</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/arrayfuse-spark${jdk.suffix}.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <excludes>
                  <exclude>org.jspecify:*</exclude>
                  <exclude>com.fasterxml.jackson.core:*</exclude>
                </excludes>
              </artifactSet>
              <!-- Other jars on a cluster bring ASM too. -->
              <relocations>
                <relocation>
                  <pattern>org.objectweb.asm</pattern>
                  <shadedPattern>dev.arrayfuse.internal.asm</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/INDEX.LIST</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>**/module-info.class</exclude>
                    <!-- LWJGL's classes for a JDK whose class files the relocation cannot read. -->
                    <exclude>META-INF/versions/27/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <!-- LWJGL has classes for newer JDKs. -->
                  <manifestEntries>
                    <Multi-Release>true</Multi-Release>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
