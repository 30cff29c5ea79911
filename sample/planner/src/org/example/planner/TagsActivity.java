package org.example.planner;

import android.widget.ArrayAdapter;
import android.widget.ListView;
import java.util.ArrayList;
import java.util.Collections;

/** Lists each new tag twice. */
public final class TagsActivity extends Page {
  private ArrayAdapter<String> tags;

  @Override
  void fill() {
    int copies = Variant.FIXED ? 1 : 2;
    button(
        "Add tag",
        () -> askName("New tag", name -> tags.addAll(Collections.nCopies(copies, name))));
    tags = rows(add(new ListView(this)), new ArrayList<>());
  }
}
