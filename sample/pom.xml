<?xml version="1.0" encoding="UTF-8"?>
<!-- Builds nothing. Each profile names one set of files that `cargo xtask` has Maven fetch. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>reenact</groupId>
  <artifactId>sample-tools</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <repositories>
    <repository>
      <id>google</id>
      <url>https://maven.google.com</url>
    </repository>
  </repositories>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>android</id>
      <dependencies>
        <dependency>
          <groupId>org.robolectric</groupId>
          <artifactId>android-all</artifactId>
          <version>15-robolectric-14663667-2</version>
        </dependency>
        <!-- Android's org.apache.http.legacy, which android-all leaves out; only compiled against. -->
        <dependency>
          <groupId>org.apache.httpcomponents</groupId>
          <artifactId>httpclient</artifactId>
          <version>4.0.1</version>
        </dependency>
        <dependency>
          <groupId>com.android.tools</groupId>
          <artifactId>r8</artifactId>
          <version>9.6.3</version>
        </dependency>
        <dependency>
          <groupId>com.android.tools.build</groupId>
          <artifactId>aapt2</artifactId>
          <version>9.5.3-16666295</version>
          <classifier>${platform}</classifier>
        </dependency>
      </dependencies>
    </profile>

    <profile>
      <id>bundletool</id>
      <dependencies>
        <dependency>
          <groupId>com.android.tools.build</groupId>
          <artifactId>bundletool</artifactId>
          <version>1.18.1</version>
        </dependency>
      </dependencies>
    </profile>

    <profile>
      <id>manifest-merger</id>
      <dependencies>
        <dependency>
          <groupId>com.android.tools.build</groupId>
          <artifactId>manifest-merger</artifactId>
          <version>31.7.3</version>
        </dependency>
      </dependencies>
    </profile>

    <profile>
      <id>libraries</id>
      <dependencies>
        <dependency>
          <groupId>androidx.work</groupId>
          <artifactId>work-runtime</artifactId>
          <version>2.9.1</version>
          <type>aar</type>
        </dependency>
        <dependency>
          <groupId>com.google.android.gms</groupId>
          <artifactId>play-services-location</artifactId>
          <version>21.3.0</version>
          <type>aar</type>
        </dependency>
        <dependency>
          <groupId>com.google.firebase</groupId>
          <artifactId>firebase-common</artifactId>
          <version>21.0.0</version>
          <type>aar</type>
          <!-- Its pom names Play services' AARs as if they were jars. -->
          <exclusions>
            <exclusion>
              <groupId>com.google.android.gms</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
    </profile>

    <profile>
      <id>formatter</id>
      <dependencies>
        <dependency>
          <groupId>com.google.googlejavaformat</groupId>
          <artifactId>google-java-format</artifactId>
          <version>1.28.0</version>
          <classifier>all-deps</classifier>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
