package org.example.conformance;

import android.content.Intent;
import android.database.Cursor;
import android.graphics.Bitmap;
import android.net.Uri;
import android.os.Bundle;
import android.provider.MediaStore;
import android.provider.OpenableColumns;
import java.io.IOException;

/** Hands work to the document picker, the camera, a browser and the share sheet. */
public final class OtherApps extends Panel {
  @Override
  void fill(Bundle state) {
    Intent document = new Intent(Intent.ACTION_OPEN_DOCUMENT).addCategory(Intent.CATEGORY_OPENABLE);
    Intent page = new Intent(Intent.ACTION_VIEW, Uri.parse("https://example.invalid/"));
    Intent text =
        new Intent(Intent.ACTION_SEND).setType("text/plain").putExtra(Intent.EXTRA_TEXT, "hello");
    button("Pick a document", () -> startActivityForResult(document.setType("text/plain"), 1));
    button(
        "Use the camera",
        () -> startActivityForResult(new Intent(MediaStore.ACTION_IMAGE_CAPTURE), 2));
    button("Browse a page", () -> startActivity(page));
    button("Share some text", () -> startActivity(Intent.createChooser(text, null)));
    button("Unknown action", () -> startActivity(new Intent("org.example.conformance.UNKNOWN")));
  }

  @Override
  protected void onActivityResult(int request, int result, Intent data) {
    if (result != RESULT_OK) {
      Journal.note("request " + request + " cancelled");
    } else {
      attempt(request == 1 ? () -> noteDocument(data.getData()) : () -> noteThumbnail(data));
    }
  }

  private void noteDocument(Uri document) throws IOException {
    Journal.note(document.getScheme() + " " + getContentResolver().getType(document));
    try (Cursor row = getContentResolver().query(document, null, null, null, null)) {
      row.moveToFirst();
      Journal.note(
          "named " + row.getString(row.getColumnIndexOrThrow(OpenableColumns.DISPLAY_NAME)));
    }
    Journal.note("readable " + (firstLine(getContentResolver().openInputStream(document)) != null));
  }

  @SuppressWarnings("deprecation") // The typed call came with Android 13.
  private static void noteThumbnail(Intent data) {
    Journal.note("thumbnail " + (data.<Bitmap>getParcelableExtra("data").getWidth() > 0));
  }
}
