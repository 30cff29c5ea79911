<?xml version="1.0" encoding="utf-8"?>
<resources>
  <string name="app_name">Conformance</string>
  <string name="light">day</string>
  <string name="shape">portrait</string>
  <item name="draft" type="id" />
  <style name="Plain" parent="android:Theme.Material.Light.NoActionBar">
    <item name="android:windowOptOutEdgeToEdgeEnforcement">true</item>
  </style>
</resources>
