<?xml version="1.0" encoding="utf-8"?>
<menu xmlns:android="http://schemas.android.com/apk/res/android">
  <item android:id="@+id/use_one" android:title="@string/use_one" />
  <item android:id="@+id/rename" android:title="@string/rename" />
  <item android:id="@+id/delete" android:title="@string/delete" />
</menu>
