package reenact.os;

import android.os.Build;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import reenact.link.Call;
import reenact.link.Replaces;
import reenact.link.Table;
import reenact.system.Phone;

/** The changes in Android's behaviour that spare apps with an older target. */
final class Compatibility {
  private static final Map<Long, Integer> FIRST_TARGETS = new HashMap<>();

  static {
    for (List<String> row : Table.rows("compatibility.txt")) {
      FIRST_TARGETS.put(Long.valueOf(row.get(0)), Integer.valueOf(row.get(1)));
    }
  }

  private Compatibility() {}

  /** An unlisted change is taken to be as new as this Android, so an older app is spared it. */
  @Replaces({
    "android.compat.Compatibility#isChangeEnabled",
    "android.app.compat.CompatChanges#isChangeEnabled"
  })
  static Object isEnabled(Call call) {
    Phone phone = Phone.current();
    int first = FIRST_TARGETS.getOrDefault(call.wide(0), Build.VERSION.SDK_INT);
    return phone != null && phone.app.targetSdk() >= first;
  }
}
