package org.example.planner;

import android.app.AlertDialog;
import android.content.Intent;
import android.view.Menu;
import android.widget.ArrayAdapter;
import android.widget.ListView;
import java.util.ArrayList;

/** The first screen: a list of tasks, and a menu of the other screens. */
public final class TasksActivity extends Page {
  private ArrayAdapter<String> tasks;
  private boolean archived;

  @Override
  void fill() {
    button("Add task", () -> askName("New task", this::addTask));
    button("Archive", () -> archived = true);
    ListView list = add(new ListView(this));
    tasks = rows(list, new ArrayList<>());
    list.setOnItemLongClickListener(
        (parent, row, position, id) -> {
          new AlertDialog.Builder(this)
              .setItems(new String[] {"Delete"}, (dialog, which) -> delete(position))
              .show();
          return true;
        });
  }

  private void addTask(String name) {
    if (Variant.FIXED || !archived) {
      tasks.add(name);
    }
  }

  private void delete(int position) {
    if (Variant.FIXED) {
      tasks.remove(tasks.getItem(position));
    }
  }

  @Override
  public boolean onCreateOptionsMenu(Menu menu) {
    menu.add("Notes").setIntent(new Intent(this, NotesActivity.class));
    menu.add("Holidays").setIntent(new Intent(this, HolidaysActivity.class));
    menu.add("Budget").setIntent(new Intent(this, BudgetActivity.class));
    menu.add("Settings").setIntent(new Intent(this, SettingsActivity.class));
    menu.add("Tags").setIntent(new Intent(this, TagsActivity.class));
    menu.add("Tools").setIntent(new Intent(this, ToolsActivity.class));
    menu.add("Agenda").setIntent(new Intent(this, AgendaActivity.class));
    menu.add("Week").setIntent(new Intent(this, WeekActivity.class));
    return true;
  }
}
