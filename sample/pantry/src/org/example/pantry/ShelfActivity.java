package org.example.pantry;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.widget.ArrayAdapter;
import android.widget.ListView;

/** Returns the shelf that the user picks. */
public final class ShelfActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    String[] shelves = getResources().getStringArray(R.array.shelf_names);
    ListView list = new ListView(this);
    list.setAdapter(new ArrayAdapter<>(this, android.R.layout.simple_list_item_1, shelves));
    list.setOnItemClickListener(
        (parent, row, position, id) -> {
          setResult(RESULT_OK, new Intent().putExtra(Item.SHELF, shelves[position]));
          finish();
        });
    setContentView(list);
  }
}
