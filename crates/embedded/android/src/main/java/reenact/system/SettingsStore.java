package reenact.system;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import reenact.link.Call;
import reenact.link.Replaces;
import reenact.link.Table;

/** The system's settings. Their three tables share one map, since their names do not clash. */
public final class SettingsStore {
  private final Map<String, String> values = Collections.synchronizedMap(new HashMap<>());

  SettingsStore() {
    for (List<String> row : Table.rows("settings.txt")) {
      values.put(row.get(0), row.get(1));
    }
  }

  @Replaces("android.provider.Settings$NameValueCache#getStringForUser")
  static Object get(Call call) {
    return Phone.current().settings.values.get(call.string(0));
  }

  @Replaces("android.provider.Settings$NameValueCache#putStringForUser")
  static Object put(Call call) {
    Phone.current().settings.values.put(call.string(0), call.string(1));
    return true;
  }

  /** No remote flag is set, so each feature has its default. */
  @Replaces("android.provider.Settings$Config#getStrings")
  static Object flags(Call call) {
    return new HashMap<String, String>();
  }
}
