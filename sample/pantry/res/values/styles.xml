<?xml version="1.0" encoding="utf-8"?>
<resources>
  <style name="Pantry" parent="android:Theme.Material.Light.DarkActionBar">
    <item name="android:colorPrimary">#2E6B4F</item>
    <item name="android:colorPrimaryDark">#1D4A35</item>
    <item name="android:colorAccent">#C8622B</item>
    <item name="android:windowOptOutEdgeToEdgeEnforcement">true</item>
  </style>
</resources>
