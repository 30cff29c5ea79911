package org.example.pantry;

import android.content.ContentValues;
import android.content.Context;
import android.database.Cursor;
import android.net.Uri;
import java.util.ArrayList;
import java.util.List;

/** One row of the pantry. */
final class Item {
  static final String NAME = "name";
  static final String QUANTITY = "quantity";
  static final String SHELF = "shelf";

  final String name;
  final int quantity;
  final String shelf;

  Item(String name, int quantity, String shelf) {
    this.name = name;
    this.quantity = quantity;
    this.shelf = shelf;
  }

  /** The rows at an address of {@link ItemProvider}, by name. */
  static List<Item> read(Context context, Uri address) {
    List<Item> items = new ArrayList<>();
    String[] columns = {NAME, QUANTITY, SHELF};
    try (Cursor rows = context.getContentResolver().query(address, columns, null, null, NAME)) {
      while (rows.moveToNext()) {
        items.add(new Item(rows.getString(0), rows.getInt(1), rows.getString(2)));
      }
    }
    return items;
  }

  /** Whether an item other than {@code self}, which may be null, has the name. */
  static boolean isNameTaken(Context context, String name, Item self) {
    boolean unchanged = self != null && self.name.equals(name);
    return !unchanged
        && read(context, ItemProvider.ITEMS).stream().anyMatch(item -> item.name.equals(name));
  }

  ContentValues values() {
    ContentValues values = new ContentValues();
    values.put(NAME, name);
    values.put(QUANTITY, quantity);
    values.put(SHELF, shelf);
    return values;
  }
}
