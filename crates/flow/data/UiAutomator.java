import static androidx.test.platform.app.InstrumentationRegistry.getInstrumentation;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNotNull;

import android.content.Intent;
import android.graphics.Point;
import android.graphics.Rect;
import android.net.Uri;
import android.os.Build;
import android.os.Bundle;
import android.os.RemoteException;
import android.os.SystemClock;
import android.view.KeyEvent;
import android.view.accessibility.AccessibilityNodeInfo;
import androidx.test.uiautomator.UiDevice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.After;
import org.junit.Before;

/** What a test outside the app's process may use. */
class UiAutomator {
  private final UiDevice device = UiDevice.getInstance(getInstrumentation());

  private AccessibilityNodeInfo root;

  private List<String> earlierFailures;

  @Before
  public void noteEarlierFailures() {
    earlierFailures = failures();
  }

  /** Android may restart a crashed app unseen, so its log is asked. */
  @After
  public void assertTheAppLived() {
    pause(2_000);
    List<String> fresh = failures();
    fresh.removeAll(earlierFailures);
    assertEquals("The app crashed or hung", Collections.emptyList(), fresh);
  }

  private List<String> failures() {
    String log = shell("logcat -d -b events -s am_crash am_anr");
    List<String> lines = new ArrayList<>(Arrays.asList(log.split("\n")));
    lines.removeIf(line -> !line.contains("," + APP + ",") && !line.contains("," + APP + ":"));
    return lines;
  }

  /** Inside the app's own process it cannot clear the data; the test orchestrator can. */
  private void startClean() {
    if (!APP.equals(getInstrumentation().getTargetContext().getPackageName())) {
      clearState();
    }
  }

  private void launchApp() {
    String entry = "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER ";
    String[] answer =
        shell("cmd package resolve-activity --brief " + entry + APP).trim().split("\n");
    shell("am start -W " + entry + "-n " + answer[answer.length - 1].trim());
  }

  private void returnToApp() {
    launchApp();
  }

  private void openLink(String link) {
    Intent intent = new Intent(Intent.ACTION_VIEW, Uri.parse(link)).setPackage(APP);
    getInstrumentation().getContext().startActivity(intent.addFlags(Intent.FLAG_ACTIVITY_NEW_TASK));
  }

  private void clearState() {
    endProcess("pm clear ");
  }

  private void stopApp() {
    endProcess("am force-stop ");
  }

  private void killApp() {
    pressHome();
    pause(1_000);
    endProcess("am kill ");
  }

  private void endProcess(String command) {
    String host = getInstrumentation().getTargetContext().getPackageName();
    assertNotEquals("This test ends the app's process, so it needs a module of its own", APP, host);
    shell(command + APP);
  }

  private void grantPermissions() {
    permissions().forEach(name -> shell("pm grant " + APP + " " + name));
  }

  private void denyPermissions() {
    permissions().forEach(name -> shell("pm revoke " + APP + " " + name));
  }

  private List<String> permissions() {
    List<String> names = new ArrayList<>();
    Matcher name =
        Pattern.compile("android\\.permission\\.\\w+").matcher(shell("dumpsys package " + APP));
    while (name.find()) {
      if (!names.contains(name.group())) {
        names.add(name.group());
      }
    }
    return names;
  }

  private void setDarkMode(boolean on) {
    shell("cmd uimode night " + (on ? "yes" : "no"));
  }

  private void tapAt(Point place) {
    device.click(place.x, place.y);
  }

  /** A short swipe on the spot is a tap that, unlike a click, does not wait. */
  private void doubleTapAt(Point place) {
    drag(place, place, 10);
    SystemClock.sleep(60);
    drag(place, place, 10);
  }

  private void longPressAt(Point place) {
    drag(place, place, 1_500);
  }

  /** A step takes about 5 ms. */
  private void drag(Point from, Point to, int millis) {
    device.swipe(from.x, from.y, to.x, to.y, Math.max(millis / 5, 2));
  }

  private void type(String typed) {
    AccessibilityNodeInfo field = field();
    fill(field, content(field) + typed);
  }

  private void erase(int characters) {
    AccessibilityNodeInfo field = field();
    String before = content(field);
    fill(field, before.substring(0, Math.max(before.length() - characters, 0)));
  }

  private AccessibilityNodeInfo field() {
    device.waitForIdle();
    AccessibilityNodeInfo focus =
        getInstrumentation().getUiAutomation().findFocus(AccessibilityNodeInfo.FOCUS_INPUT);
    assertNotNull("No text field has the focus", focus);
    focus.refresh();
    return focus;
  }

  private String content(AccessibilityNodeInfo field) {
    boolean isHint = Build.VERSION.SDK_INT >= 26 && field.isShowingHintText();
    return field.getText() == null || isHint ? "" : field.getText().toString();
  }

  private void fill(AccessibilityNodeInfo field, String value) {
    Bundle arguments = new Bundle();
    arguments.putCharSequence(AccessibilityNodeInfo.ACTION_ARGUMENT_SET_TEXT_CHARSEQUENCE, value);
    field.performAction(AccessibilityNodeInfo.ACTION_SET_TEXT, arguments);
  }

  /** With the keyboard up, the first Back only closes it. */
  private void pressBack() {
    if (shell("dumpsys input_method").contains("mInputShown=true")) {
      device.pressBack();
    }
    device.pressBack();
  }

  private void pressEnter() {
    device.pressKeyCode(KeyEvent.KEYCODE_ENTER);
  }

  private void pressMenu() {
    device.pressKeyCode(KeyEvent.KEYCODE_MENU);
  }

  private void pressHome() {
    device.pressHome();
  }

  private void rotateToLandscape() {
    rotate(true);
  }

  private void rotateToPortrait() {
    rotate(false);
  }

  private void rotate(boolean sideways) {
    try {
      if (sideways) {
        device.setOrientationLeft();
      } else {
        device.setOrientationNatural();
      }
    } catch (RemoteException failed) {
      throw new IllegalStateException(failed);
    }
  }

  @After
  public void undoRotate() throws RemoteException {
    device.unfreezeRotation();
  }

  private void pause(int millis) {
    SystemClock.sleep(millis);
    device.waitForIdle();
  }

  private String shell(String command) {
    try {
      return device.executeShellCommand(command);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  private Point read(Supplier<Point> reading) {
    device.waitForIdle();
    root = getInstrumentation().getUiAutomation().getRootInActiveWindow();
    return reading.get();
  }

  private Point displaySize() {
    return new Point(device.getDisplayWidth(), device.getDisplayHeight());
  }

  private List<AccessibilityNodeInfo> children(AccessibilityNodeInfo node) {
    List<AccessibilityNodeInfo> all = new ArrayList<>();
    for (int i = 0; i < node.getChildCount(); i++) {
      all.add(node.getChild(i));
    }
    return all;
  }

  /** The visible part on the display, or null. */
  private Rect bounds(AccessibilityNodeInfo node) {
    Rect area = new Rect();
    node.getBoundsInScreen(area);
    return node.isVisibleToUser() ? area : null;
  }

  private List<CharSequence> labels(AccessibilityNodeInfo node) {
    CharSequence hint = Build.VERSION.SDK_INT >= 26 ? node.getHintText() : null;
    return Arrays.asList(node.getText(), hint, node.getContentDescription());
  }

  private String idOf(AccessibilityNodeInfo node) {
    return node.getViewIdResourceName() == null ? "" : node.getViewIdResourceName();
  }

  private Predicate<AccessibilityNodeInfo> checked(boolean state) {
    return node -> node.isChecked() == state;
  }
}
