package reenact.ui;

import android.app.ActivityOptions;
import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Picture;
import android.graphics.Rect;
import android.os.Build;
import android.os.SystemClock;
import android.view.View;
import android.view.ViewRootImpl;
import android.view.ViewTreeObserver;
import android.view.WindowManager.LayoutParams;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Replaces;

/**
 * Draws frames without painting them. Views scroll, animate and crash in their drawing code, so
 * that code runs; its canvas has no pixels.
 */
final class Drawing {
  private static final int PFLAG_DRAWN = 0x20;

  private static Canvas blind;
  private static Canvas spare;

  private Drawing() {}

  @Replaces("android.view.ViewRootImpl#draw")
  static void draw(Call call) {
    ViewRootImpl root = (ViewRootImpl) call.receiver();
    Object attachment = Mirror.get(root, "mAttachInfo");
    Mirror.<Rect>get(root, "mDirty").setEmpty();
    Mirror.set(root, "mIsAnimating", false);
    Mirror.set(attachment, "mDrawingTime", SystemClock.uptimeMillis());
    ViewTreeObserver observer = Mirror.get(attachment, "mTreeObserver");
    if (Mirror.get(attachment, "mViewScrollChanged")) {
      Mirror.set(attachment, "mViewScrollChanged", false);
      Mirror.call(observer, "dispatchOnScrollChanged");
    }
    observer.dispatchOnDraw();
    View view = root.getView();
    if (view != null) {
      Mirror.set(view, "mPrivateFlags", Mirror.<Integer>get(view, "mPrivateFlags") | PFLAG_DRAWN);
      blind = new Canvas();
      view.draw(blind);
    }
  }

  /**
   * Before Android 10, Compose's layers take every canvas for the graphics processor's. Where a
   * phone refuses it this hidden method, it draws with views.
   */
  @Replaces("android.view.RenderNode#create")
  static Object createLayer(Call call) {
    if ("Compose".equals(call.string(0))) {
      throw new NoSuchMethodError("RenderNode.create");
    }
    return call.proceed();
  }

  /**
   * A canvas that claims a graphics processor gets no native side, since a phone only records on
   * it. The device draws on it, so it borrows one.
   */
  @Replaces("android.graphics.Canvas#$$robo$$android_graphics_Canvas$__constructor__")
  static void makeCanvas(Call call) {
    call.proceed();
    if (call.arguments().length == 0 && ((Canvas) call.receiver()).isHardwareAccelerated()) {
      spare = spare == null ? new Canvas() : spare;
      Mirror.set(call.receiver(), "mNativeCanvasWrapper", spare.getNativeCanvasWrapper());
    }
  }

  /** A canvas without pixels would have every view skipped. */
  @Replaces("android.graphics.Canvas#quickReject")
  static Object isOutOfSight(Call call) {
    return call.receiver() != blind && (Boolean) call.proceed();
  }

  @Replaces({
    "android.view.ViewRootImpl#enableHardwareAcceleration updateBlastSurfaceIfNeeded",
    "android.view.ViewRootImpl#playSoundEffect performHapticFeedback",
    "android.graphics.drawable.RippleDrawable#setRippleActive setBackgroundActive",
    "android.widget.Magnifier#show",
    "android.graphics.Canvas#drawRenderNode",
    "android.graphics.BaseCanvas#throwIfHwBitmapInSwMode throwIfHasHwFeaturesInSwMode"
        + " throwIfHasHwBitmapInSwMode",
    "android.view.SurfaceView#updateSurface updateWindow",
    "android.view.InputEventReceiver#__constructor__ finishInputEvent consumeBatchedInputEvents",
    "android.window.SurfaceSyncGroup#addTimeout"
  })
  static void nothing(Call call) {}

  /** Frames are timed by messages, not by a display, and so come without a timeline. */
  @Replaces("android.view.Choreographer#doFrame")
  static void frame(Call call) {
    Object last = call.arguments()[call.arguments().length - 1];
    Mirror.set(last, "frameTimelinesLength", 1);
    call.proceed();
  }

  /** A ripple needs a graphics processor, and tells nothing. */
  @Replaces("android.graphics.drawable.RippleDrawable#draw")
  static void drawWithoutRipple(Call call) {
    Mirror.call(call.receiver(), "drawContent", call.get(Canvas.class));
  }

  /**
   * From Android 8 on, a window drawn by the graphics processor lets any thread ask for a frame.
   */
  @Replaces("android.view.ViewRootImpl#invalidateChildInParent")
  static Object invalidate(Call call) {
    ViewRootImpl root = (ViewRootImpl) call.receiver();
    LayoutParams window = Mirror.get(root, "mWindowAttributes");
    if (Build.VERSION.SDK_INT < 26
        || (window.flags & LayoutParams.FLAG_HARDWARE_ACCELERATED) == 0
        || Mirror.get(root, "mThread") == Thread.currentThread()) {
      return call.proceed();
    }
    return Mirror.call(root, "scheduleTraversals");
  }

  /** A picture is painted by the processor, into a bitmap that it can read. */
  @Replaces("android.graphics.Bitmap#createBitmap")
  static Object paintPicture(Call call) {
    Picture picture = call.get(Picture.class);
    if (picture == null || call.arguments().length == 1) {
      return call.proceed();
    }
    Bitmap bitmap = Bitmap.createBitmap(call.integer(0), call.integer(1), Bitmap.Config.ARGB_8888);
    new Canvas(bitmap).drawPicture(picture, new Rect(0, 0, bitmap.getWidth(), bitmap.getHeight()));
    return bitmap;
  }

  /** Nothing animates between activities, and a thumbnail would need a graphics buffer. */
  @Replaces("android.app.ActivityOptions#makeThumbnailScaleUpAnimation")
  static Object plainStart(Call call) {
    return ActivityOptions.makeBasic();
  }
}
