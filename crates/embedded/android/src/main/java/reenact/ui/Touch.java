package reenact.ui;

import android.graphics.Point;
import android.view.InputDevice;
import android.view.MotionEvent;
import android.view.WindowManager.LayoutParams;
import java.util.List;
import org.json.JSONException;
import org.json.JSONObject;
import reenact.hooks.Clock;
import reenact.system.Phone;

/** One finger on the display. Events go through each window's own input pipeline. */
public final class Touch {
  private static final int TAP_MILLIS = 16;
  private static final int BETWEEN_TAPS_MILLIS = 100;
  private static final int LONG_PRESS_MILLIS = 1000;
  private static final int FEWEST_STEPS = 10;
  private static final int MOST_STEPS = 200;

  /** A slow swipe moves in small steps, so that it begins as a long press, as on a phone. */
  private static final int STEP_MILLIS = 100;

  private final Phone phone;
  private Window target;
  private long downTime;

  public Touch(Phone phone) {
    this.phone = phone;
  }

  public static Point point(JSONObject action, String name) throws JSONException {
    return new Point(
        action.getJSONObject(name).getInt("x"), action.getJSONObject(name).getInt("y"));
  }

  public void tap(Point at) {
    press(at, TAP_MILLIS);
  }

  public void doubleTap(Point at) {
    tap(at);
    phone.scheduler.run(BETWEEN_TAPS_MILLIS);
    tap(at);
  }

  public void longPress(Point at) {
    press(at, LONG_PRESS_MILLIS);
  }

  /** A swipe down from the very top pulls the notification shade. */
  public void swipe(Point from, Point to, int millis) {
    if (from.y <= 0 && to.y > from.y) {
      phone.notifications.openShade();
      return;
    }
    down(from);
    int steps = Math.max(FEWEST_STEPS, Math.min(millis / STEP_MILLIS, MOST_STEPS));
    for (int step = 1; step <= steps; step++) {
      phone.scheduler.run(Math.max(1, millis / steps));
      int x = from.x + (to.x - from.x) * step / steps;
      int y = from.y + (to.y - from.y) * step / steps;
      send(target, MotionEvent.ACTION_MOVE, new Point(x, y));
    }
    send(target, MotionEvent.ACTION_UP, to);
  }

  private void press(Point at, int millis) {
    Panel panel = phone.tasks.frontPanel();
    if (panel != null) {
      panel.tap(at, phone.display.bounds());
      return;
    }
    down(at);
    phone.scheduler.run(millis);
    send(target, MotionEvent.ACTION_UP, at);
  }

  /** The top window takes the touch if it is under the finger or modal. */
  private void down(Point at) {
    downTime = Clock.uptimeMillis();
    target = null;
    List<Window> shown = phone.tasks.frontPanel() == null ? phone.windows.shown() : List.of();
    for (int i = shown.size() - 1; i >= 0 && target == null; i--) {
      Window window = shown.get(i);
      boolean modal =
          !window.has(LayoutParams.FLAG_NOT_FOCUSABLE | LayoutParams.FLAG_NOT_TOUCH_MODAL);
      if (!window.has(LayoutParams.FLAG_NOT_TOUCHABLE)
          && (modal || window.bounds().contains(at.x, at.y))) {
        target = window;
      } else if (window.has(LayoutParams.FLAG_WATCH_OUTSIDE_TOUCH)) {
        send(window, MotionEvent.ACTION_OUTSIDE, at);
      }
    }
    send(target, MotionEvent.ACTION_DOWN, at);
  }

  private void send(Window window, int action, Point at) {
    if (window == null) {
      return;
    }
    Point origin = window.origin();
    MotionEvent.PointerProperties finger = new MotionEvent.PointerProperties();
    finger.id = 0;
    finger.toolType = MotionEvent.TOOL_TYPE_FINGER;
    MotionEvent.PointerCoords place = new MotionEvent.PointerCoords();
    place.x = at.x;
    place.y = at.y;
    place.pressure = 1;
    place.size = 1;
    MotionEvent event =
        MotionEvent.obtain(
            downTime,
            Clock.uptimeMillis(),
            action,
            1,
            new MotionEvent.PointerProperties[] {finger},
            new MotionEvent.PointerCoords[] {place},
            0,
            0,
            1,
            1,
            0,
            0,
            InputDevice.SOURCE_TOUCHSCREEN,
            0);
    event.offsetLocation(-origin.x, -origin.y);
    phone.scheduler.quickenFrames();
    window.root.dispatchInputEvent(event);
  }
}
