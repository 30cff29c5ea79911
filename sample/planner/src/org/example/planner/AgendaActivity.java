package org.example.planner;

import android.app.AlertDialog;
import android.content.res.Configuration;
import android.view.WindowManager;
import android.widget.CheckBox;
import android.widget.EditText;
import android.widget.TextView;

/**
 * Minds letter case, breaks a text off, loses a button in landscape and keeps the keyboard away.
 */
public final class AgendaActivity extends Page {
  private static final String ROOM = "Room B12";
  private static boolean compact;

  @Override
  void fill() {
    EditText query = add(new EditText(this));
    query.setHint("Search");
    query.setSingleLine();
    TextView found = label("");
    query.setOnEditorActionListener(
        (view, action, event) -> {
          String wanted = query.getText().toString();
          boolean matches = ROOM.contains(Variant.FIXED ? wanted.toUpperCase() : wanted);
          found.setText(matches ? ROOM : "");
          return true;
        });
    CheckBox box = add(new CheckBox(this));
    box.setText("Compact");
    box.setChecked(compact);
    box.setOnCheckedChangeListener((view, checked) -> compact = checked);
    int orientation = getResources().getConfiguration().orientation;
    if (Variant.FIXED || !compact || orientation == Configuration.ORIENTATION_PORTRAIT) {
      button("Guide", this::offerTopics).setId(android.R.id.hint);
    }
    button("Invite", this::invite);
  }

  private void offerTopics() {
    String[] texts = {"Plan ahead.", Variant.FIXED ? "Press Tab to go on." : "Just press Ta"};
    new AlertDialog.Builder(this)
        .setItems(
            new String[] {"Basics", "Keys"},
            (dialog, which) -> new AlertDialog.Builder(this).setMessage(texts[which]).show())
        .show();
  }

  private void invite() {
    EditText guest = new EditText(this);
    guest.setHint("Guest");
    AlertDialog dialog = new AlertDialog.Builder(this).setView(guest).show();
    if (!Variant.FIXED) {
      dialog.getWindow().addFlags(WindowManager.LayoutParams.FLAG_ALT_FOCUSABLE_IM);
    }
  }
}
