package reenact.ui;

import android.graphics.Rect;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/**
 * A picture of a screen's boxes and words, for Android 7, whose graphics Robolectric cannot paint.
 */
final class Sketch {
  private static final int TEXT_PIXELS = 20;
  private static final int INSET_PIXELS = 6;

  private Sketch() {}

  static byte[] of(List<Widget> widgets, Rect display) throws IOException, FontFormatException {
    BufferedImage picture =
        new BufferedImage(display.width(), display.height(), BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = picture.createGraphics();
    File font =
        new File(System.getProperty("robolectric.nativeruntime.fontdir"), "Roboto-Regular.ttf");
    pen.setFont(Font.createFont(Font.TRUETYPE_FONT, font).deriveFont((float) TEXT_PIXELS));
    pen.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    pen.fillRect(0, 0, display.width(), display.height());
    for (Widget widget : widgets) {
      Rect box = widget.bounds;
      if (widget.takesInput()) {
        pen.setColor(Color.GRAY);
        pen.drawRect(box.left, box.top, box.width() - 1, box.height() - 1);
      }
      pen.setColor(Color.BLACK);
      Stream.of(widget.text, widget.hint, widget.description)
          .filter(Objects::nonNull)
          .findFirst()
          .ifPresent(
              words ->
                  pen.drawString(
                      words.toString(), box.left + INSET_PIXELS, box.centerY() + INSET_PIXELS));
    }
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    ImageIO.write(picture, "png", file);
    return file.toByteArray();
  }
}
