<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>bundle</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>
  <baseDirectory>sitewalk-${project.version}</baseDirectory>
  <fileSets>
    <fileSet>
      <directory>target/runtime</directory>
      <outputDirectory>runtime</outputDirectory>
    </fileSet>
  </fileSets>
  <componentDescriptors>
    <componentDescriptor>src/assembly/contents.xml</componentDescriptor>
  </componentDescriptors>
</assembly>
