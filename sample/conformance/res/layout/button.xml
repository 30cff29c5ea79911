<?xml version="1.0" encoding="utf-8"?>
<Button xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="100dp"
    android:layout_height="48dp"
    android:textAllCaps="false"
    android:textSize="11sp" />
