<?xml version="1.0" encoding="utf-8"?>
<PreferenceScreen xmlns:android="http://schemas.android.com/apk/res/android">
  <ListPreference
      android:defaultValue="name"
      android:entries="@array/sort_labels"
      android:entryValues="@array/sort_columns"
      android:key="sort_order"
      android:summary="%s"
      android:title="@string/sort_order" />
  <CheckBoxPreference
      android:defaultValue="true"
      android:key="include_last"
      android:summary="@string/include_last_summary"
      android:title="@string/include_last" />
  <Preference
      android:key="back_up"
      android:summary="@string/back_up_summary"
      android:title="@string/back_up" />
</PreferenceScreen>
