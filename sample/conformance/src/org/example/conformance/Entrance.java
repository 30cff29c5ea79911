package org.example.conformance;

import android.content.Intent;
import android.os.Bundle;

/** Shows the intent that opened it: a link, a share, an alias or a notification. */
public final class Entrance extends Panel {
  @Override
  void fill(Bundle state) {
    Intent intent = getIntent();
    heading(
        "Entered as " + intent.getComponent().getShortClassName() + " with " + intent.getData());
    if (Intent.ACTION_SEND.equals(intent.getAction())) {
      Journal.note("shared " + intent.getType() + " " + intent.getStringExtra(Intent.EXTRA_TEXT));
    }
  }
}
