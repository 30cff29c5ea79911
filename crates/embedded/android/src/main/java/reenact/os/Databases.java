package reenact.os;

import android.database.sqlite.SQLiteConnection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import reenact.hooks.Disk;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Replaces;

/** SQLite opens its files itself, and holds their locks until it is told to let go. */
public final class Databases {
  private static final Set<SQLiteConnection> OPEN =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private Databases() {}

  /** Does what the end of a process does. */
  public static void closeAll() {
    for (SQLiteConnection connection : List.of(OPEN.toArray(new SQLiteConnection[0]))) {
      try {
        Mirror.call(connection, "dispose", false);
      } catch (RuntimeException busy) {
        // A statement was in mid-run; its files are about to be deleted or opened anew.
      }
    }
    OPEN.clear();
  }

  @Replaces("android.database.sqlite.SQLiteConnection#open")
  static Object track(Call call) {
    Object opened = call.proceed();
    if (opened instanceof SQLiteConnection connection) {
      OPEN.add(connection);
    }
    return opened;
  }

  @Replaces("android.database.sqlite.SQLiteConnection#nativeOpen")
  static Object openOnHost(Call call) {
    String path = call.string(0);
    call.arguments()[0] = path.startsWith(":") ? path : Disk.host(path);
    return call.proceed();
  }
}
