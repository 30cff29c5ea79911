package org.example.planner;

import android.app.Activity;
import android.app.AlertDialog;
import android.os.Bundle;
import android.view.View;
import android.widget.ArrayAdapter;
import android.widget.Button;
import android.widget.EditText;
import android.widget.LinearLayout;
import android.widget.ListView;
import android.widget.TextView;
import java.util.List;
import java.util.function.Consumer;

/** A column of views. {@code Variant.FIXED} mends every bug. */
abstract class Page extends Activity {
  private LinearLayout column;

  abstract void fill();

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    column.setFitsSystemWindows(true);
    column.setFocusableInTouchMode(true);
    setContentView(column);
    fill();
  }

  <V extends View> V add(V view) {
    column.addView(view);
    return view;
  }

  /** Android restores only the views that have an id. */
  <V extends View> V addRestoredIfFixed(V view) {
    view.setId(Variant.FIXED ? android.R.id.custom : View.NO_ID);
    return add(view);
  }

  Button button(String label, Runnable work) {
    Button button = add(new Button(this));
    button.setText(label);
    button.setOnClickListener(view -> work.run());
    return button;
  }

  TextView label(String text) {
    TextView label = add(new TextView(this));
    label.setText(text);
    return label;
  }

  ArrayAdapter<String> rows(ListView list, List<String> texts) {
    ArrayAdapter<String> rows =
        new ArrayAdapter<>(this, android.R.layout.simple_list_item_1, texts);
    list.setAdapter(rows);
    return rows;
  }

  void askName(String title, Consumer<String> then) {
    EditText name = new EditText(this);
    name.setHint("Name");
    new AlertDialog.Builder(this)
        .setTitle(title)
        .setView(name)
        .setPositiveButton("OK", (dialog, which) -> then.accept(name.getText().toString()))
        .show();
  }
}
