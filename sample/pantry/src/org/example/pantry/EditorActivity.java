package org.example.pantry;

import android.app.Activity;
import android.content.ActivityNotFoundException;
import android.content.Intent;
import android.os.Bundle;
import android.provider.MediaStore;
import android.widget.EditText;
import android.widget.TextView;
import android.widget.Toast;

/** Adds an item, or changes the one that the intent's data names. */
public final class EditorActivity extends Activity {
  private static final int SHELF_REQUEST = 1;
  private static final int PHOTO_REQUEST = 2;

  private EditText name;
  private EditText quantity;
  private TextView shelf;
  private Item original;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.editor);
    name = findViewById(R.id.name);
    quantity = findViewById(R.id.quantity);
    shelf = findViewById(R.id.shelf);
    shelf.setText(getResources().getStringArray(R.array.shelf_names)[0]);
    if (getIntent().getData() != null) {
      original = Item.read(this, getIntent().getData()).get(0);
      name.setText(original.name);
      quantity.setText(String.valueOf(original.quantity));
      shelf.setText(original.shelf);
    }
    findViewById(R.id.choose_shelf).setOnClickListener(button -> chooseShelf());
    findViewById(R.id.take_photo).setOnClickListener(button -> takePhoto());
    findViewById(R.id.save).setOnClickListener(button -> save());
  }

  private void chooseShelf() {
    startActivityForResult(new Intent(this, ShelfActivity.class), SHELF_REQUEST);
  }

  private void takePhoto() {
    try {
      startActivityForResult(new Intent(MediaStore.ACTION_IMAGE_CAPTURE), PHOTO_REQUEST);
    } catch (ActivityNotFoundException absent) {
      if (!Fixed.NO_CAMERA) {
        throw absent;
      }
      Toast.makeText(this, R.string.no_camera, Toast.LENGTH_SHORT).show();
    }
  }

  @Override
  protected void onActivityResult(int request, int result, Intent data) {
    if (Fixed.SHELF_BACK && result != RESULT_OK) {
      return;
    }
    if (request == SHELF_REQUEST) {
      shelf.setText(data.getStringExtra(Item.SHELF));
    } else if (request == PHOTO_REQUEST && result == RESULT_OK) {
      Toast.makeText(this, R.string.photo_taken, Toast.LENGTH_SHORT).show();
    }
  }

  private void save() {
    if (Fixed.EMPTY_QUANTITY && quantity.length() == 0) {
      quantity.setError(getString(R.string.quantity_needed));
      return;
    }
    int count = Integer.parseInt(quantity.getText().toString());
    Item item = new Item(name.getText().toString().trim(), count, shelf.getText().toString());
    if (item.name.isEmpty()) {
      name.setError(getString(R.string.name_needed));
      return;
    }
    if (Fixed.DUPLICATE_NAME && Item.isNameTaken(this, item.name, original)) {
      name.setError(getString(R.string.name_taken));
      return;
    }
    if (original == null) {
      getContentResolver().insert(ItemProvider.ITEMS, item.values());
    } else {
      getContentResolver().update(getIntent().getData(), item.values(), null, null);
    }
    finish();
  }
}
