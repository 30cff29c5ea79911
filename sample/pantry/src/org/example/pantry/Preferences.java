package org.example.pantry;

import android.content.Context;
import android.content.SharedPreferences;

/** What the user chose. The keys are those of res/xml/settings.xml. */
final class Preferences {
  static final String FILE = "settings";

  private final SharedPreferences stored;

  Preferences(Context context) {
    stored = context.getSharedPreferences(FILE, Context.MODE_PRIVATE);
  }

  boolean wasWelcomed() {
    return stored.getBoolean("welcomed", false);
  }

  void setWelcomed() {
    stored.edit().putBoolean("welcomed", true).apply();
  }

  String sortOrder() {
    return stored.getString("sort_order", Item.NAME);
  }

  /** The quantity at which an item goes on the shopping list. */
  int lowStock() {
    return stored.getBoolean("include_last", true) ? 1 : 0;
  }
}
