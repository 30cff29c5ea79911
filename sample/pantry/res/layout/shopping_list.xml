<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent"
    android:layout_height="match_parent"
    android:orientation="vertical"
    android:padding="16dp">

  <TextView
      android:id="@+id/to_buy"
      android:layout_width="match_parent"
      android:layout_height="0dp"
      android:layout_weight="1"
      android:textAppearance="?android:textAppearanceListItem" />

  <Button
      android:id="@+id/send_to_contact"
      android:layout_width="match_parent"
      android:layout_height="wrap_content"
      android:text="@string/send_to_contact" />
</LinearLayout>
