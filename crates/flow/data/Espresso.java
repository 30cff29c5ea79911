import static androidx.test.espresso.Espresso.onIdle;
import static androidx.test.espresso.Espresso.onView;
import static androidx.test.espresso.Espresso.pressBackUnconditionally;
import static androidx.test.espresso.matcher.RootMatchers.withDecorView;
import static androidx.test.espresso.matcher.ViewMatchers.isRoot;
import static androidx.test.platform.app.InstrumentationRegistry.getInstrumentation;
import static org.hamcrest.CoreMatchers.sameInstance;
import static org.junit.Assert.assertNotNull;

import android.accessibilityservice.AccessibilityService;
import android.app.UiAutomation;
import android.content.Context;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.content.res.Resources;
import android.graphics.Point;
import android.graphics.Rect;
import android.net.Uri;
import android.os.SystemClock;
import android.util.DisplayMetrics;
import android.view.InputDevice;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.View;
import android.view.ViewGroup;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.InputConnection;
import android.widget.Checkable;
import android.widget.TextView;
import androidx.test.core.app.ActivityScenario;
import androidx.test.core.app.ApplicationProvider;
import androidx.test.espresso.Root;
import androidx.test.espresso.UiController;
import androidx.test.espresso.ViewAction;
import androidx.test.espresso.action.GeneralClickAction;
import androidx.test.espresso.action.GeneralSwipeAction;
import androidx.test.espresso.action.Press;
import androidx.test.espresso.action.Swipe;
import androidx.test.espresso.action.Tap;
import androidx.test.espresso.action.ViewActions;
import androidx.test.espresso.matcher.RootMatchers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.hamcrest.CustomTypeSafeMatcher;
import org.hamcrest.Matcher;
import org.junit.After;

/** What a test inside the app's process may use. */
class Espresso {
  private final Context app = ApplicationProvider.getApplicationContext();

  private View root;

  /** A crash ends the test by itself. This gives a late one its time. */
  @After
  public void letTheAppFinish() {
    pause(2_000);
  }

  private void launchApp() {
    ActivityScenario.launch(launchIntent());
  }

  private void returnToApp() {
    app.startActivity(launchIntent());
    pause(1_000);
  }

  private Intent launchIntent() {
    return app.getPackageManager().getLaunchIntentForPackage(app.getPackageName());
  }

  private void openLink(String link) {
    Intent intent = new Intent(Intent.ACTION_VIEW, Uri.parse(link));
    app.startActivity(
        intent.setPackage(app.getPackageName()).addFlags(Intent.FLAG_ACTIVITY_NEW_TASK));
    pause(1_000);
  }

  @SuppressWarnings("deprecation")
  private void grantPermissions() throws PackageManager.NameNotFoundException {
    String name = app.getPackageName();
    String[] asked =
        app.getPackageManager()
            .getPackageInfo(name, PackageManager.GET_PERMISSIONS)
            .requestedPermissions;
    for (String permission : asked == null ? new String[0] : asked) {
      try {
        getInstrumentation().getUiAutomation().grantRuntimePermission(name, permission);
      } catch (SecurityException | IllegalArgumentException notForUsersToGrant) {
        // It stays as the install left it.
      }
    }
  }

  private void tapAt(Point place) {
    touch(Tap.SINGLE, place);
  }

  private void doubleTapAt(Point place) {
    touch(Tap.DOUBLE, place);
  }

  private void longPressAt(Point place) {
    touch(Tap.LONG, place);
  }

  private void touch(Tap kind, Point place) {
    float[] at = {place.x, place.y};
    int source = InputDevice.SOURCE_TOUCHSCREEN;
    act(new GeneralClickAction(kind, view -> at, Press.FINGER, source, MotionEvent.BUTTON_PRIMARY));
  }

  private void drag(Point from, Point to, int millis) {
    float[] start = {from.x, from.y};
    float[] end = {to.x, to.y};
    Swipe pace = millis < 1_000 ? Swipe.FAST : Swipe.SLOW;
    act(new GeneralSwipeAction(pace, view -> start, view -> end, Press.FINGER));
  }

  /** As a keyboard does it, since key events cannot spell every character. */
  private void type(String typed) {
    for (int character : typed.codePoints().toArray()) {
      edit(field -> field.commitText(new String(Character.toChars(character)), 1));
    }
  }

  private void erase(int characters) {
    edit(field -> field.deleteSurroundingText(characters, characters));
  }

  private void edit(Consumer<InputConnection> change) {
    inspect(
        window -> {
          View focus = window.findFocus();
          InputConnection field =
              focus == null ? null : focus.onCreateInputConnection(new EditorInfo());
          assertNotNull("No text field has the focus", field);
          change.accept(field);
        });
  }

  private void pressBack() {
    act(ViewActions.closeSoftKeyboard());
    pressBackUnconditionally();
  }

  private void pressEnter() {
    act(ViewActions.pressKey(KeyEvent.KEYCODE_ENTER));
  }

  private void pressMenu() {
    act(ViewActions.pressMenuKey());
  }

  private void pressHome() {
    getInstrumentation()
        .getUiAutomation()
        .performGlobalAction(AccessibilityService.GLOBAL_ACTION_HOME);
    pause(1_000);
  }

  private void rotateToLandscape() {
    rotate(UiAutomation.ROTATION_FREEZE_90);
  }

  private void rotateToPortrait() {
    rotate(UiAutomation.ROTATION_FREEZE_0);
  }

  private void rotate(int rotation) {
    getInstrumentation().getUiAutomation().setRotation(rotation);
    pause(1_000);
  }

  @After
  public void undoRotate() {
    getInstrumentation().getUiAutomation().setRotation(UiAutomation.ROTATION_UNFREEZE);
  }

  private void pause(int millis) {
    SystemClock.sleep(millis);
    onIdle();
  }

  private void act(ViewAction action) {
    onView(isRoot()).inRoot(withDecorView(sameInstance(frontWindow()))).perform(action);
  }

  /**
   * A menu, else a dialog, else the activity. Espresso's own choice goes by the focus, which
   * Robolectric may leave behind.
   */
  private View frontWindow() {
    List<Root> windows = new ArrayList<>();
    Matcher<Root> noting =
        new CustomTypeSafeMatcher<Root>("a window of the app") {
          @Override
          protected boolean matchesSafely(Root window) {
            if (window.getDecorView().isShown() && RootMatchers.isFocusable().matches(window)) {
              windows.add(window);
            }
            return RootMatchers.DEFAULT.matches(window);
          }
        };
    onView(isRoot()).inRoot(noting).check((view, absent) -> {});
    return Collections.max(windows, Comparator.comparingInt(it -> it.getWindowLayoutParams2().type))
        .getDecorView();
  }

  /** Runs on the main thread with the window in front, once the app is idle. */
  private void inspect(Consumer<View> look) {
    act(
        new ViewAction() {
          @Override
          public Matcher<View> getConstraints() {
            return isRoot();
          }

          @Override
          public String getDescription() {
            return "use the window in front";
          }

          @Override
          public void perform(UiController controller, View window) {
            look.accept(window);
          }
        });
  }

  private Point read(Supplier<Point> reading) {
    AtomicReference<Point> answer = new AtomicReference<>();
    inspect(
        window -> {
          root = window;
          answer.set(reading.get());
        });
    return answer.get();
  }

  private Point displaySize() {
    return read(
        () -> {
          DisplayMetrics display = root.getResources().getDisplayMetrics();
          return new Point(display.widthPixels, display.heightPixels);
        });
  }

  private List<View> children(View view) {
    List<View> all = new ArrayList<>();
    for (int i = 0; view instanceof ViewGroup && i < ((ViewGroup) view).getChildCount(); i++) {
      all.add(((ViewGroup) view).getChildAt(i));
    }
    return all;
  }

  /** The visible part on the display, or null. */
  private Rect bounds(View view) {
    Rect area = new Rect();
    if (!view.isShown() || !view.getGlobalVisibleRect(area)) {
      return null;
    }
    int[] corner = new int[2];
    view.getRootView().getLocationOnScreen(corner);
    area.offset(corner[0], corner[1]);
    return area;
  }

  private List<CharSequence> labels(View view) {
    if (view instanceof TextView) {
      TextView field = (TextView) view;
      return Arrays.asList(field.getText(), field.getHint(), field.getContentDescription());
    }
    return Arrays.asList(view.getContentDescription());
  }

  private String idOf(View view) {
    try {
      return view.getId() > 0xffffff ? view.getResources().getResourceName(view.getId()) : "";
    } catch (Resources.NotFoundException madeInCode) {
      return "";
    }
  }

  private Predicate<View> checked(boolean state) {
    return view -> (view instanceof Checkable && ((Checkable) view).isChecked()) == state;
  }
}
