package org.example.conformance;

import android.content.Intent;
import android.os.Bundle;

/** The first screen. */
public final class Topics extends Panel {
  @Override
  void fill(Bundle state) {
    opener("Lifecycle", Lifecycle.A.class);
    opener("Results", Results.class);
    opener("Launches", Launches.Plain.class);
    button(
        "Alias",
        () -> startActivity(new Intent().setClassName(this, getPackageName() + ".SideDoor")));
    opener("Tabs", Tabs.class);
    opener("Saved state", SavedState.class);
    opener("Keyboard", Keyboard.class);
    opener("Services", Services.class);
    opener("Broadcasts", Broadcasts.class);
    opener("Clock", Clock.class);
    opener("Notifications", Notifications.class);
    opener("Permissions", Permissions.class);
    opener("Content", Content.class);
    opener("Hardware", Hardware.class);
    opener("Secrets", Secrets.class);
    opener("Platform", Platform.class);
    opener("Other apps", OtherApps.class);
    opener("Language", Language.class);
    opener("Surroundings", Surroundings.class);
    opener("Sounds", Sounds.class);
    opener("Reordering", Reordering.class);
    opener("Excesses", Excesses.class);
    opener("Faults", Faults.class);
    opener("Reach", Reach.class);
  }
}
