<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.arrayfuse</groupId>
  <artifactId>arrayfuse-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>ArrayFuse</name>
  <description>Spark SQL's array functions over Apache Arrow, fused into one pass on SIMD or a GPU.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>expr</module>
    <module>columnar</module>
    <module>hof</module>
    <module>cpu-fallback</module>
    <module>gpu-kernels</module>
    <module>runtime</module>
    <module>io</module>
    <module>perf</module>
    <module>cli</module>
    <module>spark</module>
    <module>integration-tests</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
    <!-- What differs in the profile jdk21. -->
    <jdk.range>[25,)</jdk.range>
    <jdk.flags>--sun-misc-unsafe-memory-access=allow</jdk.flags>
    <jdk.suffix/>
    <!-- A jar that is newer than its classes may still be the other JDK's. -->
    <maven.jar.forceCreation>true</maven.jar.forceCreation>
    <arrow.version>19.0.0</arrow.version>
    <slf4j.version>2.0.17</slf4j.version>
    <!-- True turns the skip of a test that needs an OpenCL device into a failure. -->
    <arrayfuse.requireDevice>false</arrayfuse.requireDevice>
    <!-- Added to the flags of every test JVM. -->
    <test.heap>-Xmx3g</test.heap>
    <test.jvm.flags>-XX:+UseSerialGC</test.jvm.flags>
    <!-- A module whose tests run no vector loop gains less from the optimizing compiler than it costs. -->
    <test.compilers/>
    <quick.compiler>-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m</quick.compiler>
    <!-- A module with a public API leaves its internal packages out of its Javadoc. -->
    <javadoc.excluded/>
    <errorprone.flags>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode</errorprone.flags>
    <!-- Those of spark-submit's flags that the plugin's tests need. -->
    <spark.jvm.flags>--add-modules=jdk.incubator.vector --enable-native-access=ALL-UNNAMED
      -Dsun.misc.unsafe.memory.access=allow -Dio.netty.tryReflectionSetAccessible=true
      --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.lang.invoke=ALL-UNNAMED
      --add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED
      --add-opens=java.base/java.util.concurrent=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
      --add-opens=java.base/sun.util.calendar=ALL-UNNAMED</spark.jvm.flags>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.apache.arrow</groupId>
        <artifactId>arrow-bom</artifactId>
        <version>${arrow.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>com.tngtech.archunit</groupId>
        <artifactId>archunit</artifactId>
        <version>1.5.1</version>
      </dependency>
      <!-- Arrow's own 2.21.0 refuses a key with an escaped surrogate pair, as Python writes an emoji. -->
      <dependency>
        <groupId>com.fasterxml.jackson.core</groupId>
        <artifactId>jackson-core</artifactId>
        <version>2.21.9</version>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-nop</artifactId>
        <version>${slf4j.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <outputDirectory>${project.build.directory}/classes${jdk.suffix}</outputDirectory>
    <testOutputDirectory>${project.build.directory}/test-classes${jdk.suffix}</testOutputDirectory>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
          <configuration>
            <archive>
              <manifest>
                <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
              </manifest>
              <manifestEntries>
                <Automatic-Module-Name>${module.name}</Automatic-Module-Name>
              </manifestEntries>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <argLine>--add-modules=jdk.incubator.vector --add-opens=java.base/java.nio=ALL-UNNAMED
              --enable-native-access=ALL-UNNAMED ${jdk.flags} ${test.heap} ${test.compilers} ${test.jvm.flags}</argLine>
            <!-- Arrow's debug allocator, which assertions turn on, records a stack trace for every buffer. -->
            <systemPropertyVariables>
              <arrow.memory.debug.allocator>false</arrow.memory.debug.allocator>
              <arrayfuse.requireDevice>${arrayfuse.requireDevice}</arrayfuse.requireDevice>
              <arrayfuse.root>${project.basedir}/..</arrayfuse.root>
            </systemPropertyVariables>
            <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
          </configuration>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <includes>
                <include>src/**/*.java</include>
                <include>examples/*.java</include>
              </includes>
              <googleJavaFormat>
                <version>1.36.1</version>
              </googleJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-toolchains-plugin</artifactId>
        <version>3.3.0</version>
        <executions>
          <execution>
            <goals>
              <goal>select-jdk-toolchain</goal>
            </goals>
            <configuration>
              <version>${jdk.range}</version>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Sources and Javadoc are made after `package`, so that ./arrayfuse does not wait for them. -->
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
        <version>3.4.0</version>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>jar-no-fork</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <version>3.12.0</version>
        <configuration>
          <doclint>none</doclint>
          <quiet>true</quiet>
          <legacyMode>true</legacyMode>
          <detectOfflineLinks>false</detectOfflineLinks>
          <use>false</use>
          <excludePackageNames>${javadoc.excluded}</excludePackageNames>
          <additionalOptions>
            <option>--add-modules=jdk.incubator.vector</option>
            <option>--no-fonts</option>
          </additionalOptions>
          <additionalJOptions>
            <option>-J-XX:TieredStopAtLevel=1</option>
            <option>-J-XX:+UseSerialGC</option>
          </additionalJOptions>
        </configuration>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The same source for JDK 21, whose classes run only there, and only with its previews enabled. -->
    <profile>
      <id>jdk21</id>
      <properties>
        <maven.compiler.release>21</maven.compiler.release>
        <maven.compiler.enablePreview>true</maven.compiler.enablePreview>
        <maven.javadoc.skip>true</maven.javadoc.skip>
        <jdk.range>[21,22)</jdk.range>
        <jdk.flags>--enable-preview</jdk.flags>
        <jdk.suffix>-jdk21</jdk.suffix>
      </properties>
    </profile>
    <!-- -Dolder.spark=4.0.5 -->
    <profile>
      <id>older-spark</id>
      <activation>
        <property>
          <name>older.spark</name>
        </property>
      </activation>
      <modules>
        <module>spark/older</module>
      </modules>
    </profile>

    <!-- With TornadoVM's SDK, the tests launch their kernels through it. -->
    <profile>
      <id>tornadovm</id>
      <activation>
        <file>
          <exists>${env.TORNADOVM_HOME}/tornado-argfile</exists>
        </file>
      </activation>
      <properties>
        <test.jvm.flags>"@${env.TORNADOVM_HOME}/tornado-argfile"</test.jvm.flags>
      </properties>
    </profile>
    <!-- The formatter check, Error Prone and NullAway. Maven itself must run on JDK 25 for these. -->
    <profile>
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.50.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
              <compilerArgs combine.children="append">
                <arg>-Werror</arg>
                <arg>-Xlint:rawtypes,unchecked,deprecation,cast,fallthrough,-incubating</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.flags} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.arrayfuse -XepOpt:NullAway:JSpecifyMode=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.flags} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
