package org.example.conformance;

import android.content.Intent;
import android.os.Bundle;

/** Two activities nested in tabs. */
@SuppressWarnings("deprecation") // Old apps still use it.
public final class Tabs extends android.app.TabActivity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    add("Left tab", Lifecycle.A.class);
    add("Right tab", Lifecycle.B.class);
    add("Results tab", Results.class);
  }

  private void add(String label, Class<?> screen) {
    Intent content = new Intent(this, screen);
    getTabHost().addTab(getTabHost().newTabSpec(label).setIndicator(label).setContent(content));
  }
}
