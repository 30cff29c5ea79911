import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertTrue;

import android.graphics.Point;
import android.graphics.Rect;
import androidx.test.platform.app.InstrumentationRegistry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What tests of both kinds may use. A Node is the widget of each kind. */
class Shared {
  private static final int PATIENCE_MILLIS = 17_000;

  private static final int SHORT_PATIENCE_MILLIS = 7_000;

  private void tap(Predicate<Node> selector) {
    tapAt(locate(selector));
  }

  private void doubleTap(Predicate<Node> selector) {
    doubleTapAt(locate(selector));
  }

  private void longPress(Predicate<Node> selector) {
    longPressAt(locate(selector));
  }

  private enum Toward {
    UP,
    DOWN,
    LEFT,
    RIGHT
  }

  /** The finger stops a tenth of the display from its edge. */
  private void swipe(Point from, Toward side, int millis) {
    Point edge = side == Toward.UP || side == Toward.LEFT ? percent(10, 10) : percent(90, 90);
    boolean upright = side == Toward.UP || side == Toward.DOWN;
    drag(from, upright ? new Point(from.x, edge.y) : new Point(edge.x, from.y), millis);
  }

  private void swipeUntilVisible(Predicate<Node> selector, Point from, Toward side) {
    for (int swipes = 0; swipes < 50 && !isVisible(selector, 0); swipes++) {
      swipe(from, side, 400);
    }
    assertVisible(selector, 0);
  }

  private void assertVisible(Predicate<Node> selector) {
    assertVisible(selector, PATIENCE_MILLIS);
  }

  private void assertVisible(Predicate<Node> selector, int millis) {
    assertTrue("The widget is not on the screen", isVisible(selector, millis));
  }

  private void assertNotVisible(Predicate<Node> selector) {
    assertNotVisible(selector, PATIENCE_MILLIS);
  }

  private void assertNotVisible(Predicate<Node> selector, int millis) {
    assertTrue("The widget is on the screen", isNotVisible(selector, millis));
  }

  private boolean isVisible(Predicate<Node> selector, int millis) {
    return await(selector, true, millis) != null;
  }

  private boolean isNotVisible(Predicate<Node> selector, int millis) {
    return await(selector, false, millis) == null;
  }

  private void optionally(Runnable step) {
    try {
      step.run();
    } catch (AssertionError absent) {
      // The flow goes on without it.
    }
  }

  private Point locate(Predicate<Node> selector) {
    Point place = await(selector, true, PATIENCE_MILLIS);
    assertNotNull("The widget to act on is not on the screen", place);
    return place;
  }

  /** Waits for a widget to come or to go, and returns its middle or null. */
  private Point await(Predicate<Node> selector, boolean toCome, int millis) {
    for (int waited = 0; ; waited += 500) {
      Point place = read(() -> choose(matching(selector)));
      if ((place != null) == toCome || waited >= millis) {
        return place;
      }
      pause(500);
    }
  }

  private Point choose(List<Node> found) {
    found.sort(Comparator.comparing(node -> !node.isClickable()));
    return found.isEmpty() ? null : middle(found.get(0));
  }

  /** Of two matches that hold one another, only the inner counts. */
  private List<Node> matching(Predicate<Node> selector) {
    List<Node> found = tree(root);
    found.removeIf(node -> !selector.test(node) || holds(selector).test(node));
    return found;
  }

  private List<Node> tree(Node top) {
    List<Node> all = new ArrayList<>();
    if (top != null && bounds(top) != null) {
      all.add(top);
      children(top).forEach(child -> all.addAll(tree(child)));
    }
    return all;
  }

  private Point middle(Node node) {
    Rect area = bounds(node);
    return new Point(area.centerX(), area.centerY());
  }

  private Point percent(int across, int down) {
    Point size = displaySize();
    return new Point(size.x * across / 100, size.y * down / 100);
  }

  /** The text, hint or description, in any letter case. */
  private Predicate<Node> text(String label) {
    return textMatching(Pattern.quote(label));
  }

  private Predicate<Node> textMatching(String regex) {
    return node -> labels(node).stream().anyMatch(label -> fits(regex, label));
  }

  private Predicate<Node> id(String name) {
    return idMatching(Pattern.quote(name));
  }

  private Predicate<Node> idMatching(String regex) {
    return node -> fits(regex, idOf(node)) || fits(regex, idOf(node).replaceAll(".*/", ""));
  }

  private static boolean fits(String regex, CharSequence shown) {
    String value = shown == null ? "" : shown.toString();
    Pattern pattern = Pattern.compile("(?isum)" + regex);
    return !value.isEmpty()
        && (value.equals(regex)
            || pattern.matcher(value).matches()
            || pattern.matcher(value.replace('\n', ' ')).matches());
  }

  private Predicate<Node> enabled(boolean state) {
    return node -> node.isEnabled() == state;
  }

  private Predicate<Node> selected(boolean state) {
    return node -> node.isSelected() == state;
  }

  private Predicate<Node> focused(boolean state) {
    return node -> node.isFocused() == state;
  }

  /** Counts from 0, top to bottom and left to right, or from -1 at the end. */
  private Predicate<Node> nth(int index, Predicate<Node> selector) {
    Comparator<Node> byRow = Comparator.comparingInt(node -> bounds(node).top);
    return pick(selector, byRow.thenComparingInt(node -> bounds(node).left), index);
  }

  private Predicate<Node> nearestTo(Predicate<Node> anchor, Predicate<Node> selector) {
    return pick(selector, Comparator.comparingInt(node -> distance(node, anchor)), 0);
  }

  private int distance(Node node, Predicate<Node> anchor) {
    Point own = middle(node);
    return matching(anchor).stream()
        .map(this::middle)
        .mapToInt(other -> Math.abs(own.x - other.x) + Math.abs(own.y - other.y))
        .min()
        .orElse(0);
  }

  private Predicate<Node> pick(Predicate<Node> selector, Comparator<Node> order, int index) {
    return selector.and(
        node -> {
          List<Node> found = matching(selector);
          found.sort(order);
          int place = index < 0 ? found.size() + index : index;
          return place >= 0 && found.indexOf(node) == place;
        });
  }

  private Predicate<Node> below(Predicate<Node> anchor) {
    return related(anchor, (own, other) -> bounds(own).top > bounds(other).top);
  }

  private Predicate<Node> above(Predicate<Node> anchor) {
    return related(anchor, (own, other) -> bounds(own).top < bounds(other).top);
  }

  private Predicate<Node> leftOf(Predicate<Node> anchor) {
    return related(anchor, (own, other) -> bounds(own).left < bounds(other).left);
  }

  private Predicate<Node> rightOf(Predicate<Node> anchor) {
    return related(anchor, (own, other) -> bounds(own).left > bounds(other).left);
  }

  private Predicate<Node> childOf(Predicate<Node> anchor) {
    return related(anchor, (own, other) -> tree(other).indexOf(own) > 0);
  }

  private Predicate<Node> containsChild(Predicate<Node> anchor) {
    return related(anchor, (own, other) -> children(own).contains(other));
  }

  private Predicate<Node> holds(Predicate<Node> inner) {
    return node -> tree(node).stream().skip(1).anyMatch(inner);
  }

  private Predicate<Node> related(Predicate<Node> anchor, BiPredicate<Node, Node> relation) {
    return own -> matching(anchor).stream().anyMatch(other -> relation.test(own, other));
  }

  /** An argument of the test runner or, on Robolectric, a variable of the shell. */
  private static String secret(String name) {
    String value = InstrumentationRegistry.getArguments().getString(name, System.getenv(name));
    if (value == null) {
      throw new IllegalStateException("Give the test runner the argument " + name);
    }
    return value;
  }
}
