<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pixkiln-plugin+zip">
    <comment>Pixkiln plugin</comment>
    <sub-class-of type="application/zip"/>
    <icon name="pixkiln"/>
    <glob pattern="*.pkf"/>
  </mime-type>
  <mime-type type="application/x-pixkiln-recipe+json">
    <comment>Pixkiln recipe</comment>
    <sub-class-of type="application/json"/>
    <icon name="pixkiln"/>
    <glob pattern="*.pixkiln.json" weight="60"/>
  </mime-type>
</mime-info>
