package reenact.providers;

import android.content.ContentProvider;
import android.content.ContentUris;
import android.content.ContentValues;
import android.database.BulkCursorToCursorAdaptor;
import android.database.Cursor;
import android.database.CursorToBulkCursorAdaptor;
import android.database.sqlite.SQLiteDatabase;
import android.database.sqlite.SQLiteException;
import android.net.Uri;
import android.os.Looper;
import android.os.SystemClock;
import android.text.TextUtils;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import reenact.hooks.Clock;
import reenact.hooks.Threads;
import reenact.link.Mirror;
import reenact.process.Doubts;

/**
 * A provider of the system's, as tables in SQLite. The real ones have hundreds of columns, so one
 * that is not documented comes into being, empty, when it is first named.
 */
class Tables extends ContentProvider {
  private static final Pattern MISSING =
      Pattern.compile("(?:no such column: |has no column named )(?:\\w+\\.)?(\\w+)");

  private static final int MAX_NEW_COLUMNS = 200;

  /** Over two frames, so that the app draws between two answers. */
  private static final int QUERY_MILLIS = 40;

  private final AtomicLong busyUntil = new AtomicLong();
  private final Set<String> created = new HashSet<>();
  private SQLiteDatabase database;

  @Override
  public final boolean onCreate() {
    return true;
  }

  /** Fills the tables of a new install. */
  void seed() {}

  /** The classes of Android whose constants name the columns that a table starts with. */
  List<Class<?>> contracts() {
    return List.of();
  }

  /** The table that a URI is about. */
  String table(Uri uri) {
    return uri.getPathSegments().isEmpty() ? "root" : uri.getPathSegments().get(0);
  }

  /** The condition that a URI itself sets, or null. */
  String condition(Uri uri) {
    String last = uri.getLastPathSegment();
    return last != null && last.matches("\\d+") ? "_id = " + last : null;
  }

  @Override
  public String getType(Uri uri) {
    return (condition(uri) == null ? "vnd.android.cursor.dir/" : "vnd.android.cursor.item/")
        + table(uri);
  }

  @Override
  public Cursor query(Uri uri, String[] columns, String where, String[] values, String order) {
    awaitTurn();
    Cursor rows =
        on(
            table(uri),
            () ->
                database.query(
                    quoted(table(uri)), columns, where(uri, where), values, null, null, order));
    if (columns == null) {
      Doubts.madeUp("all columns of " + uri.getAuthority(), null);
    }
    rows.setNotificationUri(getContext().getContentResolver(), uri.buildUpon().path("").build());
    // As from another process: such a cursor has its own ways of failing once it is closed.
    BulkCursorToCursorAdaptor remote = new BulkCursorToCursorAdaptor();
    remote.initialize(
        new CursorToBulkCursorAdaptor(rows, remote.getObserver(), "system")
            .getBulkCursorDescriptor());
    return remote;
  }

  /** Queries from background threads take a while, and are answered one after another. */
  private void awaitTurn() {
    if (!Looper.getMainLooper().isCurrentThread() && Threads.current() != null) {
      long now = Clock.uptimeMillis();
      SystemClock.sleep(busyUntil.updateAndGet(due -> Math.max(due, now) + QUERY_MILLIS) - now);
    }
  }

  @Override
  public Uri insert(Uri uri, ContentValues row) {
    return changed(
        uri,
        ContentUris.withAppendedId(uri.buildUpon().clearQuery().build(), add(table(uri), row)));
  }

  @Override
  public int update(Uri uri, ContentValues row, String where, String[] values) {
    return changed(
        uri,
        on(table(uri), () -> database.update(quoted(table(uri)), row, where(uri, where), values)));
  }

  @Override
  public int delete(Uri uri, String where, String[] values) {
    return changed(
        uri, on(table(uri), () -> database.delete(quoted(table(uri)), where(uri, where), values)));
  }

  final long add(String table, ContentValues row) {
    return on(table, () -> database.insertOrThrow(quoted(table), "_id", row));
  }

  /** A row from names and values in turn. */
  static ContentValues row(Object... pairs) {
    ContentValues row = new ContentValues();
    for (int i = 0; i < pairs.length; i += 2) {
      row.put((String) pairs[i], Objects.toString(pairs[i + 1], null));
    }
    return row;
  }

  private <T> T changed(Uri uri, T answer) {
    getContext().getContentResolver().notifyChange(uri, null);
    return answer;
  }

  private String where(Uri uri, String selection) {
    // Apps rely on these brackets to smuggle a GROUP BY into the selection.
    String own = TextUtils.isEmpty(condition(uri)) ? "1" : condition(uri);
    return TextUtils.isEmpty(selection) ? own : "(" + own + ") AND (" + selection + ")";
  }

  private synchronized <T> T on(String table, Supplier<T> statement) {
    open();
    if (created.add(table)) {
      String columns =
          documentedColumns().map(name -> ", " + definition(name)).collect(Collectors.joining());
      database.execSQL(
          "CREATE TABLE IF NOT EXISTS "
              + quoted(table)
              + " (_id INTEGER PRIMARY KEY"
              + columns
              + ")");
    }
    for (int added = 0; ; added++) {
      try {
        return statement.get();
      } catch (SQLiteException failed) {
        Matcher missing = MISSING.matcher(failed.getMessage());
        if (!missing.find() || added == MAX_NEW_COLUMNS) {
          throw failed;
        }
        database.execSQL("ALTER TABLE " + quoted(table) + " ADD " + definition(missing.group(1)));
      }
    }
  }

  private Stream<String> documentedColumns() {
    return contracts().stream()
        .flatMap(contract -> Stream.of(contract.getFields()))
        .filter(field -> field.getType() == String.class)
        .map(field -> Mirror.<String>get(field.getDeclaringClass(), field.getName()))
        .filter(name -> name.matches("[a-z_]\\w*") && !name.matches("_id|_count"))
        .distinct();
  }

  /** Flags are zero until they are set, and a selection compares them with numbers. */
  private static String definition(String column) {
    boolean flag = column.matches("is_.*|has_.*|deleted|starred|dirty");
    boolean words = column.matches(".*(name|title|number|key).*|data\\d+|album|artist");
    return quoted(column) + (words ? " TEXT" : " NUMERIC") + (flag ? " DEFAULT 0" : "");
  }

  private void open() {
    if (database == null) {
      database =
          SQLiteDatabase.openOrCreateDatabase("/data/system/" + getClass().getSimpleName(), null);
      if (database.getVersion() == 0) {
        database.setVersion(1);
        seed();
      }
    }
  }

  private static String quoted(String name) {
    return "`" + name.replace("`", "") + "`";
  }
}
