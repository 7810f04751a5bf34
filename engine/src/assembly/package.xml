<?xml version="1.0" encoding="UTF-8"?>
<!-- The installable archive. It keeps the checkout's layout, so the scripts and the manual hold for both. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 http://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>package</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>${project.build.directory}/shakedown.jar</source>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.basedir}/../scripts/shakedown</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
  </files>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>

  <fileSets>
    <!-- Files keep their modes, and dot files stay: both are part of a task. -->
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>.</outputDirectory>
      <useDefaultExcludes>false</useDefaultExcludes>
      <includes>
        <include>README.md</include>
        <include>LICENSE</include>
        <include>config/**</include>
        <include>docs/**</include>
        <include>scripts/demo</include>
        <include>scripts/setup</include>
        <include>scripts/incus-daemon</include>
        <include>scripts/lib/**</include>
      </includes>
      <excludes>
        <exclude>config/suites/*/private/**</exclude>
        <exclude>scripts/lib/build.sh</exclude>
        <exclude>scripts/lib/summary.sh</exclude>
      </excludes>
    </fileSet>
  </fileSets>
</assembly>
