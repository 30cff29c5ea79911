package org.example.conformance;

import android.content.ClipData;
import android.content.ClipboardManager;
import android.content.ContentUris;
import android.content.ContentValues;
import android.database.Cursor;
import android.graphics.BitmapFactory;
import android.net.Uri;
import android.os.Bundle;
import android.os.Environment;
import android.provider.BaseColumns;
import android.provider.CalendarContract;
import android.provider.CalendarContract.Calendars;
import android.provider.CalendarContract.Events;
import android.provider.ContactsContract;
import android.provider.ContactsContract.CommonDataKinds.StructuredName;
import android.provider.ContactsContract.Contacts;
import android.provider.ContactsContract.RawContacts;
import android.provider.MediaStore;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Shared storage, the system's providers and the clipboard. */
public final class Content extends Panel {
  @Override
  void fill(Bundle state) {
    button("Storage", this::storage);
    button("Pictures", this::pictures);
    button(
        "Audio",
        () ->
            Journal.note(
                "type " + first(MediaStore.Audio.Media.EXTERNAL_CONTENT_URI, "mime_type", null)));
    button("Contacts", this::contacts);
    button("Calendar", this::calendar);
    button("Clipboard", this::clipboard);
  }

  private void storage() throws IOException {
    Journal.note(Environment.getExternalStorageState());
    File downloads = Environment.getExternalStoragePublicDirectory(Environment.DIRECTORY_DOWNLOADS);
    for (File folder : new File[] {getExternalFilesDir(null), downloads}) {
      File file = new File(folder, "note.txt");
      write(file, "kept in " + folder.getName());
      Journal.note(firstLine(new FileInputStream(file)));
    }
    write(new File(getExternalCacheDir(), "note.txt"), "cached");
    Journal.note("sdcard " + new File("/sdcard/Download/note.txt").isFile());
  }

  private void pictures() throws IOException {
    Uri pictures = MediaStore.Images.Media.EXTERNAL_CONTENT_URI;
    Uri picture = Uri.withAppendedPath(pictures, first(pictures, BaseColumns._ID, null));
    Journal.note(getContentResolver().getType(picture));
    try (InputStream stream = getContentResolver().openInputStream(picture)) {
      Journal.note("decoded " + (BitmapFactory.decodeStream(stream).getWidth() > 0));
    }
  }

  private void contacts() {
    ContentValues raw = new ContentValues();
    raw.putNull(RawContacts.ACCOUNT_NAME);
    ContentValues name = new ContentValues();
    name.put(StructuredName.RAW_CONTACT_ID, insert(RawContacts.CONTENT_URI, raw));
    name.put(StructuredName.MIMETYPE, StructuredName.CONTENT_ITEM_TYPE);
    name.put(StructuredName.DISPLAY_NAME, "Ada Example");
    insert(ContactsContract.Data.CONTENT_URI, name);
    String where = Contacts.DISPLAY_NAME + " LIKE 'Ada Ex%'";
    Journal.note("found " + first(Contacts.CONTENT_URI, Contacts.DISPLAY_NAME, where));
  }

  private void calendar() {
    Uri asOwner =
        Calendars.CONTENT_URI
            .buildUpon()
            .appendQueryParameter(CalendarContract.CALLER_IS_SYNCADAPTER, "true")
            .appendQueryParameter(Calendars.ACCOUNT_NAME, "mine")
            .appendQueryParameter(Calendars.ACCOUNT_TYPE, CalendarContract.ACCOUNT_TYPE_LOCAL)
            .build();
    ContentValues calendar = new ContentValues();
    calendar.put(Calendars.ACCOUNT_NAME, "mine");
    calendar.put(Calendars.ACCOUNT_TYPE, CalendarContract.ACCOUNT_TYPE_LOCAL);
    calendar.put(Calendars.NAME, "mine");
    long calendarId = insert(asOwner, calendar);
    ContentValues event = new ContentValues();
    event.put(Events.CALENDAR_ID, calendarId);
    event.put(Events.TITLE, "Picnic");
    event.put(Events.DTSTART, 0L);
    event.put(Events.DTEND, 1000L);
    event.put(Events.EVENT_TIMEZONE, "UTC");
    insert(Events.CONTENT_URI, event);
    Journal.note(
        "found "
            + first(Events.CONTENT_URI, Events.TITLE, Events.CALENDAR_ID + " = " + calendarId));
  }

  private void clipboard() {
    ClipboardManager clipboard = getSystemService(ClipboardManager.class);
    clipboard.addPrimaryClipChangedListener(() -> Journal.note("changed"));
    clipboard.setPrimaryClip(ClipData.newPlainText("label", "copied"));
    Journal.note("pasted " + clipboard.getPrimaryClip().getItemAt(0).getText());
  }

  private long insert(Uri table, ContentValues row) {
    return ContentUris.parseId(getContentResolver().insert(table, row));
  }

  private String first(Uri table, String column, String where) {
    try (Cursor rows =
        getContentResolver().query(table, new String[] {column}, where, null, null)) {
      return rows.moveToFirst() ? rows.getString(0) : "no row";
    }
  }
}
