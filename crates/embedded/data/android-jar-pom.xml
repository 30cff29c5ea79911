<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>reenact</groupId>
  <artifactId>android-jar</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>${android.jar.artifact}</artifactId>
      <version>${android.jar.version}</version>
    </dependency>
  </dependencies>
</project>
