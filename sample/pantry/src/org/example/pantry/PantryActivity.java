package org.example.pantry;

import android.app.Activity;
import android.app.AlertDialog;
import android.content.ContentUris;
import android.content.CursorLoader;
import android.content.Intent;
import android.content.Loader;
import android.database.Cursor;
import android.net.Uri;
import android.os.Bundle;
import android.view.ContextMenu;
import android.view.Menu;
import android.view.MenuItem;
import android.view.View;
import android.widget.AdapterView;
import android.widget.ListView;
import android.widget.SimpleCursorAdapter;

/** The list of items. */
@SuppressWarnings("deprecation") // The platform's loaders and fragments need no library.
public final class PantryActivity extends Activity
    implements android.app.LoaderManager.LoaderCallbacks<Cursor> {
  private SimpleCursorAdapter rows;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.pantry);
    String[] columns = {Item.NAME, Item.SHELF, Item.QUANTITY};
    int[] views = {R.id.name, R.id.shelf, R.id.quantity};
    rows = new SimpleCursorAdapter(this, R.layout.item_row, null, columns, views, 0);
    ListView list = findViewById(R.id.items);
    list.setAdapter(rows);
    list.setEmptyView(findViewById(R.id.empty));
    list.setOnItemClickListener(
        (parent, row, position, id) ->
            startActivity(new Intent(this, EditorActivity.class).setData(address(id))));
    registerForContextMenu(list);
    if (state == null && !new Preferences(this).wasWelcomed()) {
      new WelcomeDialog().show(getFragmentManager(), "welcome");
    }
  }

  @Override
  protected void onStart() {
    super.onStart();
    getLoaderManager().restartLoader(0, null, this);
  }

  @Override
  public Loader<Cursor> onCreateLoader(int id, Bundle arguments) {
    String order = new Preferences(this).sortOrder();
    return new CursorLoader(this, ItemProvider.ITEMS, null, null, null, order);
  }

  @Override
  public void onLoadFinished(Loader<Cursor> loader, Cursor loaded) {
    rows.swapCursor(loaded);
  }

  @Override
  public void onLoaderReset(Loader<Cursor> loader) {
    rows.swapCursor(null);
  }

  @Override
  public boolean onCreateOptionsMenu(Menu menu) {
    getMenuInflater().inflate(R.menu.pantry, menu);
    return true;
  }

  @Override
  public boolean onOptionsItemSelected(MenuItem choice) {
    int id = choice.getItemId();
    if (id == R.id.add_item) {
      startActivity(new Intent(this, EditorActivity.class));
    } else if (id == R.id.shopping_list) {
      startActivity(new Intent(this, ShoppingListActivity.class));
    } else if (id == R.id.statistics) {
      startActivity(new Intent(this, StatisticsActivity.class));
    } else if (id == R.id.settings) {
      startActivity(new Intent(this, SettingsActivity.class));
    } else if (id == R.id.about) {
      new AlertDialog.Builder(this)
          .setMessage(R.string.about_message)
          .setPositiveButton(android.R.string.ok, null)
          .show();
    }
    return true;
  }

  @Override
  public void onCreateContextMenu(ContextMenu menu, View list, ContextMenu.ContextMenuInfo row) {
    getMenuInflater().inflate(R.menu.item, menu);
  }

  @Override
  public boolean onContextItemSelected(MenuItem choice) {
    Uri address = address(((AdapterView.AdapterContextMenuInfo) choice.getMenuInfo()).id);
    int id = choice.getItemId();
    if (id == R.id.use_one) {
      Item item = Item.read(this, address).get(0);
      Item used = new Item(item.name, Math.max(item.quantity - 1, 0), item.shelf);
      getContentResolver().update(address, used.values(), null, null);
    } else if (id == R.id.rename) {
      RenameDialog.of(this, address).show(getFragmentManager(), "rename");
    } else if (id == R.id.delete) {
      getContentResolver().delete(address, null, null);
    }
    return true;
  }

  private static Uri address(long id) {
    return ContentUris.withAppendedId(ItemProvider.ITEMS, id);
  }
}
