package org.example.conformance;

import android.os.Bundle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Java's own rules, in the forms of dex that carry no types. */
public final class Language extends Panel {
  private interface Greeting {
    default String word() {
      return "hello";
    }
  }

  private interface Louder extends Greeting {
    @Override
    default String word() {
      return Greeting.super.word() + "!";
    }
  }

  private static final class Napper extends Thread {
    @Override
    public void run() {
      attempt(
          () -> {
            sleep(60_000);
            Journal.note("slept a minute");
          });
    }
  }

  /** Not a constant, so that the compiler leaves the arithmetic to the device. */
  private int seven = 7;

  @Override
  void fill(Bundle state) {
    button("Numbers", this::numbers);
    button("Arrays", this::arrays);
    button("Branches", this::branches);
    button("Defaults", () -> Journal.note(new Louder() {}.word()));
    button("Sleep", () -> new Napper().start());
    button("Locales", this::locales);
    button("Statics", Statics::use);
    button("Remove last", () -> removeInLoop("c"));
    button("Remove middle", () -> removeInLoop("b"));
  }

  private void numbers() {
    long wide = seven * 1_000_000_000L;
    float half = seven / 2f;
    Journal.note(
        (100 - seven) + " " + (-seven >>> 28) + " " + (~seven % 5) + " " + (byte) (seven << 5));
    Journal.note((wide >> seven) + " " + (wide ^ ~wide) + " " + (int) wide);
    Journal.note(
        half + " " + (long) (-half * 1e10) + " " + (half % 2 > 1) + " " + (0 / (half - half) < 1));
  }

  private void arrays() {
    float[] fractions = {0.5f, -1.5f, 2.25f, 1e9f};
    char[] letters = {'a', '\u00e9', 'z'};
    long[] wides = {Long.MIN_VALUE, -1, 1L << 40};
    boolean[] flags = {true, false, true};
    double[][] grid = new double[seven][2];
    grid[6][1] = fractions[seven - 5];
    fractions[0] = fractions[1];
    Journal.note(fractions[0] + " " + grid[6][1] + " " + new String(letters));
    Journal.note(wides[seven - 5] + " " + wides[0] + " " + Arrays.toString(flags).length());
  }

  private void branches() {
    String nothing = seven > 9 ? "something" : null;
    int total = 0;
    for (int i = 0; i < seven * 200; i++) {
      try {
        synchronized (this) {
          total += i == 3 ? nothing.length() : i == 1000 ? 1 / (seven - 7) : weight(i);
        }
      } catch (NullPointerException expected) {
        total += 100;
      } catch (ArithmeticException expected) {
        total += expected.getMessage().isEmpty() ? 0 : 10_000;
      }
    }
    Journal.note("total " + total);
  }

  private static int weight(int number) {
    switch (number) {
      case 1:
        return 1;
      case 500:
        return 20;
      default:
        return 0;
    }
  }

  private void locales() {
    boolean named =
        Arrays.stream(Locale.getAvailableLocales())
            .noneMatch(locale -> locale.getDisplayName().isEmpty());
    Journal.note("all named " + named);
  }

  private static void removeInLoop(String unwanted) {
    List<String> letters = new ArrayList<>(Arrays.asList("a", "b", "c"));
    for (String letter : letters) {
      if (letter.equals(unwanted)) {
        letters.remove(letter);
      }
    }
    Journal.note("left " + letters.size());
  }
}
