package reenact.ui;

import android.content.res.Resources;
import android.graphics.Point;
import android.graphics.Rect;
import android.text.Layout;
import android.text.method.PasswordTransformationMethod;
import android.view.View;
import android.view.ViewGroup;
import android.view.WindowManager.LayoutParams;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeProvider;
import android.widget.AbsListView;
import android.widget.AbsSpinner;
import android.widget.AdapterView;
import android.widget.Checkable;
import android.widget.EditText;
import android.widget.TextView;
import java.util.List;
import java.util.stream.IntStream;
import reenact.process.Doubts;

/** Turns one window's views, and what Compose describes without views, into widgets. */
record ViewReader(List<Widget> widgets, Point origin, Rect display) {
  private static final int MAX_WIDGETS = 5000;

  /** The share of a view that must show for it to count as whole. */
  private static final float WHOLE = 0.85f;

  void read(View view, int parent) {
    Rect bounds = new Rect();
    if (view.getVisibility() != View.VISIBLE || !view.getGlobalVisibleRect(bounds)) {
      return;
    }
    bounds.offset(origin.x, origin.y);
    int index = parent;
    try {
      index = add(describe(view).is("cut_off", isCutOff(view, bounds)), bounds, parent);
      if (index < 0) {
        return;
      } else if (view instanceof ViewGroup group) {
        readVirtualChildren(group, index);
      }
    } catch (RuntimeException unreadable) {
      // The app's getters ran only because we asked, so their failure is no crash of the app.
      Doubts.gap("system", "a view could not be read: " + view.getClass().getName());
    }
    if (view instanceof ViewGroup group) {
      for (int i = 0; i < group.getChildCount() && !isFull(); i++) {
        if (!isCovered(group, i)) {
          read(group.getChildAt(i), index);
        }
      }
    }
  }

  private boolean isFull() {
    if (widgets.size() < MAX_WIDGETS) {
      return false;
    }
    Doubts.gap("system", "only the first " + MAX_WIDGETS + " widgets of a screen are read");
    return true;
  }

  /** Whether a part of a text or a control does not show, and no scrolling would bring it up. */
  private static boolean isCutOff(View view, Rect shown) {
    if (view instanceof ViewGroup || view instanceof EditText) {
      return false;
    }
    if (view instanceof TextView label && label.getLayout() != null) {
      Layout text = label.getLayout();
      int last = text.getLineCount() - 1;
      int room = label.getHeight() - label.getCompoundPaddingTop();
      boolean overflows = text.getLineBaseline(last) > room && label.getMovementMethod() == null;
      if (overflows || text.getEllipsisCount(last) > 0) {
        return true;
      }
    }
    boolean clipped =
        shown.height() < view.getHeight() * view.getScaleY() * WHOLE
            || shown.width() < view.getWidth() * view.getScaleX() * WHOLE;
    return clipped && !isInScroller(view);
  }

  private static boolean isInScroller(View view) {
    return view.getParent() instanceof ViewGroup group && (scrolls(group) || isInScroller(group));
  }

  private static boolean scrolls(View view) {
    return view.canScrollVertically(1)
        || view.canScrollVertically(-1)
        || view.canScrollHorizontally(1)
        || view.canScrollHorizontally(-1);
  }

  /** An open drawer or sheet hides what lies under it from accessibility services. */
  private static boolean isCovered(ViewGroup group, int child) {
    if (group.getChildAt(child).getImportantForAccessibility()
        != View.IMPORTANT_FOR_ACCESSIBILITY_NO_HIDE_DESCENDANTS) {
      return false;
    }
    return IntStream.range(child + 1, group.getChildCount())
        .mapToObj(group::getChildAt)
        .anyMatch(
            above ->
                above.isShown()
                    && above.getImportantForAccessibility()
                        == View.IMPORTANT_FOR_ACCESSIBILITY_YES);
  }

  /** Returns its index, or -1 if it is off the display. */
  private int add(Widget widget, Rect bounds, int parent) {
    if (!bounds.intersect(display) || isFull()) {
      return -1;
    }
    widget.bounds = bounds;
    widget.parent = parent;
    widgets.add(widget);
    return widgets.size() - 1;
  }

  private static Widget describe(View view) {
    Widget widget = new Widget();
    widget.type = view.getAccessibilityClassName();
    widget.id = resourceName(view.getResources(), view.getId());
    widget.description = Widget.shortened(view.getContentDescription());
    widget.clues = Pictures.nameOf(view);
    if (view instanceof TextView label) {
      boolean hidden = label.getTransformationMethod() instanceof PasswordTransformationMethod;
      widget.text = Widget.shortened(hidden ? "•".repeat(label.length()) : label.getText());
      widget.hint = Widget.shortened(label.getHint());
    }
    if (view instanceof EditText field) {
      widget.input = Widget.inputKind(field.getInputType());
      widget.is("no_keyboard", field.isFocused() && !bringsKeyboard(field));
    }
    // A list is not pressed itself: it takes the presses on its rows.
    boolean list = view instanceof AdapterView && !(view instanceof AbsSpinner);
    AbsListView owner =
        view.getParent() instanceof AbsListView rows && isEnabledRow(rows, view) ? rows : null;
    boolean vertical = view.canScrollVertically(1) || view.canScrollVertically(-1);
    boolean horizontal =
        !(view instanceof TextView)
            && (view.canScrollHorizontally(1) || view.canScrollHorizontally(-1));
    return widget
        .is("disabled", !view.isEnabled())
        .is("clickable", owner != null || view.isClickable() && !list)
        .is(
            "long_clickable",
            owner != null && takesLongPresses(owner) || view.isLongClickable() && !list)
        .is("scrollable", vertical || horizontal)
        .is("horizontal", horizontal && !vertical)
        .is("checkable", view instanceof Checkable && isCheckable(view))
        .is("checked", view instanceof Checkable box && box.isChecked())
        .is("selected", view.isSelected())
        .is("focused", view.isFocused());
  }

  private static boolean bringsKeyboard(EditText field) {
    return field.getShowSoftInputOnFocus()
        && field.getRootView().getLayoutParams() instanceof LayoutParams window
        && LayoutParams.mayUseInputMethod(window.flags);
  }

  /** Material's buttons and cards can all be checked in principle; few are meant to be. */
  private static boolean isCheckable(View view) {
    return !view.getAccessibilityClassName()
        .toString()
        .matches(".*\\.(Button|ImageButton|CardView|FrameLayout)");
  }

  private static boolean isEnabledRow(AbsListView list, View row) {
    int position = list.getPositionForView(row);
    return position >= 0
        && position < list.getAdapter().getCount()
        && list.getAdapter().isEnabled(position);
  }

  private static boolean takesLongPresses(AbsListView list) {
    return list.isLongClickable() || list.getChoiceMode() == AbsListView.CHOICE_MODE_MULTIPLE_MODAL;
  }

  static String resourceName(Resources resources, int id) {
    try {
      return id >>> 24 == 0 || id == View.NO_ID ? null : resources.getResourceName(id);
    } catch (Resources.NotFoundException generated) {
      return null;
    }
  }

  private void readVirtualChildren(ViewGroup host, int index) {
    AccessibilityNodeProvider provider = host.getAccessibilityNodeProvider();
    AccessibilityNodeInfo root =
        provider == null
            ? null
            : provider.createAccessibilityNodeInfo(AccessibilityNodeProvider.HOST_VIEW_ID);
    if (root != null) {
      readVirtualChildren(host, provider, root, index);
    }
  }

  private void readVirtualChildren(
      View host, AccessibilityNodeProvider provider, AccessibilityNodeInfo node, int index) {
    for (int i = 0; i < node.getChildCount(); i++) {
      long child = node.getChildId(i);
      int virtual = AccessibilityNodeInfo.getVirtualDescendantId(child);
      if (AccessibilityNodeInfo.getAccessibilityViewId(child) != host.getAccessibilityViewId()
          || virtual == AccessibilityNodeProvider.HOST_VIEW_ID) {
        continue;
      }
      AccessibilityNodeInfo info = provider.createAccessibilityNodeInfo(virtual);
      if (info != null && info.isVisibleToUser()) {
        Rect bounds = new Rect();
        info.getBoundsInScreen(bounds);
        int added = add(describe(info), bounds, index);
        if (added >= 0) {
          readVirtualChildren(host, provider, info, added);
        }
      }
    }
  }

  private static Widget describe(AccessibilityNodeInfo node) {
    Widget widget = new Widget();
    widget.type = node.getClassName();
    widget.id = node.getViewIdResourceName();
    widget.text = Widget.shortened(node.getText());
    widget.description = Widget.shortened(node.getContentDescription());
    if (node.isEditable()) {
      widget.input = node.isPassword() ? "password" : Widget.inputKind(node.getInputType());
    }
    var actions = node.getActionList();
    boolean horizontal =
        actions.contains(AccessibilityNodeInfo.AccessibilityAction.ACTION_SCROLL_RIGHT)
            || actions.contains(AccessibilityNodeInfo.AccessibilityAction.ACTION_SCROLL_LEFT);
    return widget
        .is("disabled", !node.isEnabled())
        .is("clickable", node.isClickable())
        .is("long_clickable", node.isLongClickable())
        .is("scrollable", node.isScrollable())
        .is("horizontal", horizontal)
        .is("checkable", node.isCheckable())
        .is("checked", node.isChecked())
        .is("selected", node.isSelected())
        .is("focused", node.isFocused());
  }
}
