package org.example.conformance;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Paint;
import android.graphics.Picture;
import android.media.MediaMetadataRetriever;
import android.media.audiofx.Equalizer;
import android.net.Uri;
import android.os.Bundle;
import java.io.IOException;

/** What apps ask about sounds and pictures. */
public final class Sounds extends Panel {
  @Override
  void fill(Bundle state) {
    button("Duration", this::measure);
    button("Equaliser", Sounds::equalise);
    button("Picture", this::record);
    button("Stand-in canvas", Sounds::saveStandIn);
  }

  private void measure() throws IOException {
    MediaMetadataRetriever tags = new MediaMetadataRetriever();
    tags.setDataSource(this, Uri.parse("content://settings/system/ringtone"));
    String millis = tags.extractMetadata(MediaMetadataRetriever.METADATA_KEY_DURATION);
    Journal.note("lasts " + (Long.parseLong(millis) > 0));
    tags.release();
  }

  private static void equalise() {
    Equalizer equaliser = new Equalizer(0, 1);
    short last = (short) (equaliser.getNumberOfBands() - 1);
    equaliser.setBandLevel(last, equaliser.getBandLevelRange()[1]);
    Journal.note("level " + equaliser.getBandLevel(last));
    Journal.note("band " + equaliser.getBand(equaliser.getCenterFreq(last)));
    Journal.note(equaliser.getPresetName((short) 0));
    equaliser.release();
  }

  /** Compose draws views on such a canvas. */
  private static void saveStandIn() {
    Canvas standIn =
        new Canvas() {
          @Override
          public boolean isHardwareAccelerated() {
            return true;
          }
        };
    standIn.restoreToCount(standIn.save());
    Journal.note("saved");
  }

  /** Records often enough for the collector to meet pictures and canvases in any order. */
  private void record() {
    Bitmap bitmap = Bitmap.createBitmap(8, 8, Bitmap.Config.ARGB_8888);
    Paint paint = new Paint();
    paint.setColor(Color.RED);
    for (int i = 0; i < 200; i++) {
      Picture picture = new Picture();
      Canvas canvas = picture.beginRecording(8, 8);
      canvas.drawRect(0, 0, 8, 8, paint);
      canvas.drawText(new String(new char[1 << 18]), 0, 1, 0, 20, paint);
      canvas.drawBitmap(Bitmap.createBitmap(1, 1, Bitmap.Config.ARGB_8888), 0, 0, paint);
      getWindow().getDecorView().draw(new Picture().beginRecording(600, 600));
      picture.endRecording();
      new Picture(picture).draw(new Canvas());
      new Canvas(bitmap).drawPicture(picture);
    }
    Journal.note("red " + (bitmap.getPixel(4, 4) == Color.RED));
  }
}
