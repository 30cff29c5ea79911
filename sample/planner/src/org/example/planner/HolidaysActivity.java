package org.example.planner;

import android.widget.ArrayAdapter;
import android.widget.EditText;
import android.widget.ListView;
import java.util.ArrayList;
import java.util.List;

/** Forgets how far it was scrolled, and has no rows to count while it reloads them. */
public final class HolidaysActivity extends Page {
  private boolean reloading;

  @Override
  void fill() {
    List<String> weeks = new ArrayList<>();
    for (int week = 1; week <= 52; week++) {
      weeks.add("Week " + week);
    }
    EditText filter = add(new EditText(this));
    filter.setHint("Filter");
    addRestoredIfFixed(new ListView(this))
        .setAdapter(
            new ArrayAdapter<String>(this, android.R.layout.simple_list_item_1, weeks) {
              @Override
              public int getCount() {
                if (reloading && !Variant.FIXED) {
                  throw new IllegalStateException("the rows are being reloaded");
                }
                return super.getCount();
              }
            });
    filter.setOnFocusChangeListener(
        (view, focused) -> {
          reloading = focused;
          view.postDelayed(() -> reloading = false, 200);
        });
  }
}
