<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>dist</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>src/dist/bin/gclab</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/gclab.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>src/dist</directory>
      <outputDirectory/>
      <includes>
        <include>lib/**</include>
        <include>licenses/**</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${dist.parts}</directory>
      <outputDirectory/>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>docs/**</include>
        <include>samples/**</include>
      </includes>
    </fileSet>
  </fileSets>

  <!-- In the jar, the libraries' licences overwrite each other. -->
  <dependencySets>
    <dependencySet>
      <outputDirectory>licenses/${artifact.artifactId}</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>**/*LICENSE*</include>
          <include>**/NOTICE*</include>
          <include>**/OFL.txt</include>
        </includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
