<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.roomsmith.Roomsmith</id>
  <name>Roomsmith</name>
  <summary>Paint rooms as markers and let a theme finish them</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT AND CC0-1.0</project_license>
  <description>
    <p>
      Roomsmith is a room editor for games with hundreds or thousands of rooms. You paint what a
      room means, such as walls, floor, pits and doors, and a theme says what that looks like.
    </p>
    <ul>
      <li>Give a whole library another theme at once</li>
      <li>Check that every room can be walked</li>
      <li>Assemble rooms into dungeons, and playtest them</li>
      <li>Export to PNG, JSON, Tiled, LDtk and Godot</li>
    </ul>
  </description>
  <launchable type="desktop-id">app.roomsmith.Roomsmith.desktop</launchable>
  <provides>
    <binary>roomsmith</binary>
    <binary>roomsmith-editor</binary>
    <mediatype>text/x-roomsmith-room</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
