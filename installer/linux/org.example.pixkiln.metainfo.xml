<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.example.pixkiln</id>
  <name>Pixkiln</name>
  <summary>Edit photos with filters that run on your graphics card</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The Pixkiln authors</developer_name>
  <description>
    <p>
      Pixkiln edits photos without changing the original. An edit is a list of steps, each with its own mask, which
      can be changed at any time, pasted onto other photos or run from the command line.
    </p>
    <p>
      Every filter is a small OpenCL plugin that runs on the graphics card or the processor, and you can write your own.
    </p>
  </description>
  <url type="homepage">https://example.org/pixkiln</url>
  <launchable type="desktop-id">pixkiln.desktop</launchable>
  <provides>
    <binary>pixkiln</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
