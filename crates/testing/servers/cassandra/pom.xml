<?xml version="1.0" encoding="UTF-8"?>
<!-- Names the jars of the Cassandra that tests start. scripts/install.sh fetches them. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>fanfare</groupId>
  <artifactId>test-cassandra</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.apache.cassandra</groupId>
      <artifactId>cassandra-all</artifactId>
      <version>5.0.5</version>
    </dependency>
  </dependencies>
</project>
