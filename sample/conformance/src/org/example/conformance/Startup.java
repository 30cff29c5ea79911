package org.example.conformance;

import android.app.Application;
import android.content.ContentProvider;
import android.content.ContentValues;
import android.content.Context;
import android.database.Cursor;
import android.net.Uri;

/** Notes the order in which a process starts. */
public final class Startup extends Application {
  @Override
  protected void attachBaseContext(Context base) {
    super.attachBaseContext(base);
    Journal.note("attach");
  }

  @Override
  public void onCreate() {
    super.onCreate();
    Journal.note("application");
  }

  /** Holds no data. */
  public static final class Provider extends ContentProvider {
    @Override
    public boolean onCreate() {
      Journal.note("provider");
      return true;
    }

    @Override
    public String getType(Uri address) {
      return null;
    }

    @Override
    public Cursor query(
        Uri address, String[] columns, String where, String[] values, String order) {
      return null;
    }

    @Override
    public Uri insert(Uri address, ContentValues row) {
      return null;
    }

    @Override
    public int update(Uri address, ContentValues row, String where, String[] values) {
      return 0;
    }

    @Override
    public int delete(Uri address, String where, String[] values) {
      return 0;
    }
  }
}
