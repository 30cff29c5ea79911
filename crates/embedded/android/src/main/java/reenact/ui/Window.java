package reenact.ui;

import android.graphics.Point;
import android.graphics.Rect;
import android.view.Gravity;
import android.view.IWindow;
import android.view.View;
import android.view.ViewRootImpl;
import android.view.WindowManager.LayoutParams;
import java.lang.ref.WeakReference;
import reenact.link.Mirror;
import reenact.system.ActivityRecord;

/** One window of the app, as the window manager knows it. */
final class Window {
  final IWindow client;
  final ViewRootImpl root;
  final LayoutParams attributes = new LayoutParams();
  final Rect frame = new Rect();

  /** The window that a popup hangs from, or null. */
  final Window parent;

  /** Null for a window that floats above all apps. */
  final ActivityRecord activity;

  /** What the app was last told. */
  boolean appVisible = true;

  boolean focused;

  Window(IWindow client, Window parent, ActivityRecord activity) {
    this.client = client;
    this.root = Mirror.<WeakReference<ViewRootImpl>>get(client, "mViewAncestor").get();
    this.parent = parent;
    this.activity = activity;
  }

  View view() {
    return root.getView();
  }

  boolean isShown() {
    return appVisible
        && view() != null
        && view().getVisibility() == View.VISIBLE
        && (parent == null || parent.isShown());
  }

  boolean has(int flag) {
    return (attributes.flags & flag) != 0;
  }

  /** Where the window's own views believe that it is. */
  Point origin() {
    Object attachment = Mirror.get(root, "mAttachInfo");
    return new Point(Mirror.get(attachment, "mWindowLeft"), Mirror.get(attachment, "mWindowTop"));
  }

  Rect bounds() {
    Point origin = origin();
    return new Rect(
        origin.x, origin.y, origin.x + view().getWidth(), origin.y + view().getHeight());
  }

  /** Places the window. The display has no system bars, so all of it is free. */
  void layOut(Rect display, int requestedWidth, int requestedHeight) {
    Rect area = parent == null || has(LayoutParams.FLAG_LAYOUT_IN_SCREEN) ? display : parent.frame;
    int width = attributes.width == LayoutParams.MATCH_PARENT ? area.width() : requestedWidth;
    int height = attributes.height == LayoutParams.MATCH_PARENT ? area.height() : requestedHeight;
    Gravity.apply(
        attributes.gravity,
        width,
        height,
        area,
        (int) (attributes.x + attributes.horizontalMargin * area.width()),
        (int) (attributes.y + attributes.verticalMargin * area.height()),
        frame);
    if (!has(LayoutParams.FLAG_LAYOUT_NO_LIMITS)) {
      Gravity.applyDisplay(attributes.gravity, display, frame);
    }
  }
}
