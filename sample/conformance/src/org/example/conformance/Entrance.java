package org.example.conformance;

import android.content.Intent;
import android.os.Bundle;

/** Shows the intent that opened it: a link, an alias or a notification. */
public final class Entrance extends Panel {
  @Override
  void fill(Bundle state) {
    Intent intent = getIntent();
    heading(
        "Entered as " + intent.getComponent().getShortClassName() + " with " + intent.getData());
  }
}
