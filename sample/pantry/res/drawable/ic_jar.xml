<?xml version="1.0" encoding="utf-8"?>
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="24dp"
    android:height="24dp"
    android:viewportWidth="24"
    android:viewportHeight="24">
  <path android:fillColor="#2E6B4F" android:pathData="M7,2h10v3h-10z M7,6h10l2,3v13h-14v-13z" />
</vector>
