package reenact.ui;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Rect;
import android.os.Build;
import android.view.View;
import android.view.ViewGroup;
import android.view.WindowManager.LayoutParams;
import java.awt.FontFormatException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import reenact.link.Mirror;
import reenact.system.Phone;

/** Paints the display. */
public final class Screenshot {
  private static final int WALLPAPER = Color.rgb(38, 50, 56);
  private static final int FADING_EDGES = 0x3000;

  private Screenshot() {}

  /** The display as a PNG file. */
  public static byte[] take(Phone phone) throws IOException, FontFormatException {
    Rect display = phone.display.bounds();
    if (Build.VERSION.SDK_INT < 26) {
      return Sketch.of(ScreenReader.read(phone).widgets, display);
    }
    Bitmap picture =
        Bitmap.createBitmap(display.width(), display.height(), Bitmap.Config.ARGB_8888);
    Canvas canvas = new Canvas(picture);
    canvas.drawColor(WALLPAPER);
    phone.scheduler.ask(
        () -> {
          phone.windows.shown().forEach(window -> paint(window, canvas));
          return canvas;
        });
    if (phone.tasks.frontPanel() != null) {
      phone.tasks.frontPanel().draw(canvas, display);
    }
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    picture.compress(Bitmap.CompressFormat.PNG, 100, file);
    return file.toByteArray();
  }

  private static void paint(Window window, Canvas canvas) {
    if (window.has(LayoutParams.FLAG_DIM_BEHIND)) {
      canvas.drawColor(Color.argb((int) (255 * window.attributes.dimAmount), 0, 0, 0));
    }
    int saved = canvas.save();
    Rect bounds = window.bounds();
    canvas.clipRect(bounds);
    canvas.translate(bounds.left, bounds.top);
    Map<View, Integer> fading = new HashMap<>();
    stopFading(window.view(), fading);
    try {
      window.view().draw(canvas);
    } catch (RuntimeException unpaintable) {
      // Taking a picture must not change what happens to the app.
    }
    fading.forEach((view, flags) -> Mirror.set(view, "mViewFlags", flags));
    canvas.restoreToCount(saved);
  }

  /** The native graphics lack the kind of layer that a fading edge needs, and lose the content. */
  private static void stopFading(View view, Map<View, Integer> before) {
    int flags = Mirror.get(view, "mViewFlags");
    if ((flags & FADING_EDGES) != 0) {
      before.put(view, flags);
      Mirror.set(view, "mViewFlags", flags & ~FADING_EDGES);
    }
    if (view instanceof ViewGroup group) {
      for (int i = 0; i < group.getChildCount(); i++) {
        stopFading(group.getChildAt(i), before);
      }
    }
  }
}
