package reenact.ui;

import android.graphics.Rect;
import android.view.WindowManager.LayoutParams;
import java.util.ArrayList;
import java.util.List;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;
import reenact.system.Phone;

/** One reading of the display: the window that takes input, and those that float above it. */
public final class ScreenReader {
  private final Phone phone;
  final List<Widget> widgets = new ArrayList<>();
  private String surface = "home";

  private ScreenReader(Phone phone) {
    this.phone = phone;
  }

  public static ScreenReader read(Phone phone) {
    ScreenReader screen = new ScreenReader(phone);
    if (phone.tasks.frontPanel() == null && phone.tasks.front() != null) {
      ScreenReader windows = phone.scheduler.ask(() -> new ScreenReader(phone).readWindows());
      screen = windows == null ? screen : windows;
    }
    Panel panel = phone.tasks.frontPanel();
    return panel == null ? screen : new ScreenReader(phone).readPanel(panel);
  }

  /** Whether the app is in front, with nothing that a person could act on. */
  public boolean offersNothing() {
    return phone.tasks.front() != null && widgets.stream().noneMatch(Widget::takesInput);
  }

  public JSONObject toJson() throws JSONException {
    JSONArray all = new JSONArray();
    for (Widget widget : widgets) {
      all.put(widget.toJson());
    }
    return new JSONObject()
        .put("surface", surface)
        .put("activity", phone.tasks.frontActivityName())
        .put("display", Widget.toJson(phone.display.bounds()))
        .put("orientation", phone.display.isLandscape() ? "landscape" : "portrait")
        .put("widgets", all)
        .put("toasts", new JSONArray(phone.toasts.take()))
        .put("connections", phone.connections.getAndSet(0))
        .put("notifications", phone.notifications.count());
  }

  private ScreenReader readWindows() {
    surface = "activity";
    Window focused = phone.windows.focused();
    if (focused == null) {
      return this;
    }
    int type = focused.attributes.type;
    if (type != LayoutParams.TYPE_BASE_APPLICATION) {
      surface = focused.parent == null ? "dialog" : "popup";
    }
    List<Window> shown = phone.windows.shown();
    for (Window window : shown.subList(shown.indexOf(focused), shown.size())) {
      if (window == focused || !window.has(LayoutParams.FLAG_NOT_TOUCHABLE)) {
        new ViewReader(widgets, window.origin(), phone.display.bounds()).read(window.view(), -1);
      }
    }
    return this;
  }

  private ScreenReader readPanel(Panel panel) {
    surface = panel.surface;
    Rect display = phone.display.bounds();
    for (int i = 0; i < panel.rows.size(); i++) {
      Panel.Row row = panel.rows.get(i);
      Widget widget = new Widget().is("clickable", row.action() != null);
      widget.type = row.action() == null ? "android.widget.TextView" : "android.widget.Button";
      widget.text = row.text();
      widget.id = row.id();
      widget.bounds = panel.bounds(i, display);
      widgets.add(widget);
    }
    return this;
  }
}
