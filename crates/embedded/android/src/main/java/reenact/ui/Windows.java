package reenact.ui;

import android.graphics.Rect;
import android.os.Build;
import android.os.IBinder;
import android.view.IWindow;
import android.view.InsetsState;
import android.view.WindowManager.LayoutParams;
import android.view.WindowManagerGlobal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.system.ActivityRecord;
import reenact.system.Answers;
import reenact.system.Phone;

/** The window manager: which windows may be added, where they lie, and which has the focus. */
public final class Windows {
  private static final int ADDED_VISIBLE_IN_TOUCH_MODE = 0x3;
  private static final int LAID_OUT_IN_TOUCH_MODE = 0x1;

  private final Phone phone;

  /** Oldest first. */
  private final List<Window> windows = new ArrayList<>();

  public Windows(Phone phone) {
    this.phone = phone;
  }

  /** The windows on the display, from the bottom up. */
  List<Window> shown() {
    synchronized (phone) {
      List<Window> shown = new ArrayList<>(windows.stream().filter(Window::isShown).toList());
      // A dialog shown in onCreate is older than its activity's window, and still lies on top.
      shown.sort(
          Comparator.comparingInt((Window window) -> phone.tasks.height(window.activity))
              .thenComparing(
                  window -> window.attributes.type != LayoutParams.TYPE_BASE_APPLICATION));
      return shown;
    }
  }

  /** The window that takes keys, or null. */
  Window focused() {
    ActivityRecord front = phone.tasks.front();
    if (front == null || !front.isResumed() || phone.tasks.frontPanel() != null) {
      return null;
    }
    return shown().stream()
        .filter(window -> window.activity == front || window.activity == null)
        .filter(window -> !window.has(LayoutParams.FLAG_NOT_FOCUSABLE) && !window.frame.isEmpty())
        .reduce(null, (lower, higher) -> higher);
  }

  /** Tells windows of changes in their visibility and focus. Returns whether there were any. */
  public boolean step() {
    boolean changed = false;
    for (Window window : windows) {
      ActivityRecord activity = window.activity;
      boolean visible = activity == null || activity.isVisible();
      if (window.appVisible != visible) {
        window.appVisible = visible;
        window.root.dispatchAppVisibility(visible);
        changed = true;
      }
    }
    Window focused = focused();
    // The window that loses the focus hears of it first.
    for (Window window : windows) {
      if (window.focused && window != focused) {
        return focus(window, false);
      }
    }
    return focused != null && !focused.focused ? focus(focused, true) : changed;
  }

  private static boolean focus(Window window, boolean focused) {
    window.focused = focused;
    Mirror.call(window.root, "windowFocusChanged", focused, true);
    return true;
  }

  /** Makes each window ask for its new frame. */
  public void displayChanged() {
    for (Window window : windows) {
      phone.timers.whileAlive(1, () -> phone.process.post(() -> relayOut(window)));
    }
  }

  private void relayOut(Window window) {
    if (window.view() == null) {
      return;
    }
    Rect display = phone.display.bounds();
    if (window.attributes.type == LayoutParams.TYPE_BASE_APPLICATION
        && window.attributes.width == LayoutParams.MATCH_PARENT) {
      Mirror.<Rect>get(window.root, "mWinFrame").set(display);
    }
    if (Build.VERSION.SDK_INT >= 30) {
      window.root.getInsetsController().getState().setDisplayFrame(display);
    }
    Mirror.set(window.root, "mForceNextWindowRelayout", true);
    Mirror.call(window.root, "forceLayout", window.view());
    window.root.requestLayout();
  }

  public void processDied() {
    windows.clear();
  }

  @Answers("addToDisplayAsUser")
  Object addToDisplay(Call call) {
    LayoutParams attributes = call.get(LayoutParams.class);
    Window parent = null;
    ActivityRecord activity = null;
    if (attributes.type <= LayoutParams.LAST_APPLICATION_WINDOW) {
      if (!(attributes.token instanceof ActivityRecord record) || !record.hasInstance()) {
        return WindowManagerGlobal.ADD_BAD_APP_TOKEN;
      }
      activity = record;
    } else if (attributes.type <= LayoutParams.LAST_SUB_WINDOW) {
      parent = find(attributes.token);
      if (parent == null || parent.parent != null) {
        return WindowManagerGlobal.ADD_BAD_SUBWINDOW_TOKEN;
      }
      activity = parent.activity;
    }
    Window window = new Window(call.get(IWindow.class), parent, activity);
    window.attributes.copyFrom(attributes);
    windows.add(window);
    Rect display = phone.display.bounds();
    if (Build.VERSION.SDK_INT >= 34) {
      call.get(Rect.class).set(parent == null ? new Rect(0, 0, -1, -1) : parent.frame);
    } else if (Build.VERSION.SDK_INT >= 28 && Build.VERSION.SDK_INT <= 30) {
      call.get(Rect.class).set(display);
    }
    describeInsets(call.get(InsetsState.class, -1));
    phone.scheduler.quickenFrames();
    return ADDED_VISIBLE_IN_TOUCH_MODE;
  }

  @Answers({"relayoutAsync", "relayoutLegacy"})
  Object relayout(Call call) {
    Window window = find(call.get(IWindow.class).asBinder());
    if (window == null) {
      return 0;
    }
    if (call.get(LayoutParams.class) != null) {
      window.attributes.copyFrom(call.get(LayoutParams.class));
    }
    int size = Build.VERSION.SDK_INT <= 30 ? 1 : 0;
    window.layOut(phone.display.bounds(), call.integer(size), call.integer(size + 1));
    for (Object argument : call.arguments()) {
      describe(window, argument);
    }
    if (call.get(Rect.class) != null) {
      call.get(Rect.class).set(window.frame);
    }
    return Build.VERSION.SDK_INT <= 32 ? LAID_OUT_IN_TOUCH_MODE : 0;
  }

  /** Fills whichever kind of answer this Android passes. */
  private void describe(Window window, Object answer) {
    switch (answer == null ? "" : answer.getClass().getSimpleName()) {
      case "WindowRelayoutResult" -> {
        describe(window, Mirror.get(answer, "frames"));
        describe(window, Mirror.get(answer, "insetsState"));
      }
      case "ClientWindowFrames" -> {
        Mirror.<Rect>get(answer, "frame").set(window.frame);
        Mirror.<Rect>get(answer, "displayFrame").set(phone.display.bounds());
        Mirror.set(
            answer, "attachedFrame", window.parent == null ? null : new Rect(window.parent.frame));
      }
      case "InsetsState" -> describeInsets(answer);
      default -> {}
    }
  }

  private void describeInsets(Object state) {
    if (state != null) {
      Mirror.<Rect>get(state, "mDisplayFrame").set(phone.display.bounds());
    }
  }

  @Answers
  void remove(Call call) {
    IBinder token = call.arguments()[0] instanceof IWindow client ? client.asBinder() : null;
    windows.remove(find(token));
  }

  @Answers
  void getDisplayFrame(Call call) {
    call.get(Rect.class).set(phone.display.bounds());
  }

  private Window find(IBinder token) {
    return windows.stream()
        .filter(window -> window.client.asBinder() == token)
        .findAny()
        .orElse(null);
  }
}
