package reenact.ui;

import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Paint;
import android.graphics.Point;
import android.graphics.Rect;
import java.util.ArrayList;
import java.util.List;

/** A screen of the system or of another app: a heading and a column of rows. */
public final class Panel {
  private static final int ROW_PIXELS = 72;
  private static final int MARGIN_PIXELS = 24;

  /** A row; {@code action} is null for plain text. */
  record Row(String text, String id, Runnable action) {}

  final String surface;
  final List<Row> rows = new ArrayList<>();
  private Runnable back = () -> {};

  public Panel(String surface, String heading, String headingId) {
    this.surface = surface;
    rows.add(new Row(heading, headingId, null));
  }

  public Panel text(String text) {
    return button(text, "android:id/message", null);
  }

  public Panel button(String text, String id, Runnable action) {
    rows.add(new Row(text, id, action));
    return this;
  }

  public Panel onBack(Runnable action) {
    back = action;
    return this;
  }

  void back() {
    back.run();
  }

  /** Rows shrink to fit, so a panel never scrolls. */
  Rect bounds(int row, Rect display) {
    int height = Math.max(1, Math.min(ROW_PIXELS, display.height() / rows.size()));
    int top = (display.height() - height * rows.size()) / 2 + row * height;
    return new Rect(MARGIN_PIXELS, top, display.width() - MARGIN_PIXELS, top + height);
  }

  void tap(Point at, Rect display) {
    for (int i = 0; i < rows.size(); i++) {
      if (rows.get(i).action != null && bounds(i, display).contains(at.x, at.y)) {
        rows.get(i).action.run();
      }
    }
  }

  void draw(Canvas canvas, Rect display) {
    canvas.drawColor(Color.argb(150, 0, 0, 0));
    Paint paint = new Paint(Paint.ANTI_ALIAS_FLAG);
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      Rect box = bounds(i, display);
      paint.setColor(Color.WHITE);
      canvas.drawRect(box, paint);
      paint.setColor(row.action == null ? Color.BLACK : Color.rgb(0, 90, 200));
      paint.setTextSize(24);
      float room = box.width() - 2 * MARGIN_PIXELS;
      paint.setTextSize(24 * Math.min(1, room / paint.measureText(row.text)));
      canvas.drawText(row.text, box.left + MARGIN_PIXELS, box.exactCenterY() + 8, paint);
    }
  }
}
