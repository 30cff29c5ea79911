<?xml version="1.0" encoding="utf-8"?>
<menu xmlns:android="http://schemas.android.com/apk/res/android">
  <item
      android:id="@+id/add_item"
      android:icon="@drawable/ic_add"
      android:showAsAction="always"
      android:title="@string/add_item" />
  <item android:id="@+id/shopping_list" android:title="@string/shopping_list" />
  <item android:id="@+id/statistics" android:title="@string/statistics" />
  <item android:id="@+id/settings" android:title="@string/settings" />
  <item android:id="@+id/about" android:title="@string/about" />
</menu>
