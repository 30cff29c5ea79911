package org.example.planner;

import android.widget.ArrayAdapter;
import android.widget.EditText;
import android.widget.ListView;
import java.util.ArrayList;
import java.util.List;

/** Forgets how far it was scrolled, and tells its list of a change too late. */
public final class HolidaysActivity extends Page {
  @Override
  void fill() {
    List<String> weeks = new ArrayList<>();
    for (int week = 1; week <= 52; week++) {
      weeks.add("Week " + week);
    }
    EditText filter = add(new EditText(this));
    filter.setHint("Filter");
    ArrayAdapter<String> rows = rows(addRestoredIfFixed(new ListView(this)), weeks);
    filter.setOnFocusChangeListener(
        (view, focused) -> {
          weeks.remove("Week 52");
          if (Variant.FIXED) {
            rows.notifyDataSetChanged();
          } else {
            view.postDelayed(rows::notifyDataSetChanged, 200);
          }
        });
  }
}
