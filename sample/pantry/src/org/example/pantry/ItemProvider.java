package org.example.pantry;

import android.content.ContentProvider;
import android.content.ContentUris;
import android.content.ContentValues;
import android.database.Cursor;
import android.database.sqlite.SQLiteDatabase;
import android.database.sqlite.SQLiteOpenHelper;
import android.net.Uri;

/** The items, in SQLite. A row's address is {@link #ITEMS} with its id appended. */
public final class ItemProvider extends ContentProvider {
  static final Uri ITEMS = Uri.parse("content://org.example.pantry.items");
  private static final String TABLE = "items";

  private SQLiteOpenHelper database;

  @Override
  public boolean onCreate() {
    database =
        new SQLiteOpenHelper(getContext(), "pantry.db", null, 1) {
          @Override
          public void onCreate(SQLiteDatabase created) {
            created.execSQL(
                "CREATE TABLE items (_id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE,"
                    + " quantity INTEGER NOT NULL, shelf TEXT NOT NULL)");
          }

          @Override
          public void onUpgrade(SQLiteDatabase old, int from, int to) {}
        };
    return true;
  }

  @Override
  public String getType(Uri address) {
    return "vnd.android.cursor." + (row(address) == null ? "dir" : "item") + "/vnd.pantry.item";
  }

  @Override
  public Cursor query(Uri address, String[] columns, String where, String[] values, String order) {
    Cursor rows =
        database.getReadableDatabase().query(TABLE, columns, row(address), null, null, null, order);
    rows.setNotificationUri(getContext().getContentResolver(), ITEMS);
    return rows;
  }

  @Override
  public Uri insert(Uri address, ContentValues item) {
    long id = database.getWritableDatabase().insertOrThrow(TABLE, null, item);
    return changed(ContentUris.withAppendedId(ITEMS, id));
  }

  @Override
  public int update(Uri address, ContentValues item, String where, String[] values) {
    return changed(database.getWritableDatabase().update(TABLE, item, row(address), null));
  }

  @Override
  public int delete(Uri address, String where, String[] values) {
    return changed(database.getWritableDatabase().delete(TABLE, row(address), null));
  }

  private <T> T changed(T result) {
    getContext().getContentResolver().notifyChange(ITEMS, null);
    return result;
  }

  private static String row(Uri address) {
    return address.equals(ITEMS) ? null : "_id = " + ContentUris.parseId(address);
  }
}
