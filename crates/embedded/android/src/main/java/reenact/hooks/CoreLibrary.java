package reenact.hooks;

import java.util.Locale;
import java.util.stream.Stream;

/** Calls whose answer on the JDK would crash apps that are sound on Android. */
public final class CoreLibrary {
  private CoreLibrary() {}

  /** The JDK's list has the root locale, which has no name. */
  public static Locale[] getAvailableLocales() {
    return Stream.of(Locale.getAvailableLocales())
        .filter(locale -> !locale.getLanguage().isEmpty())
        .toArray(Locale[]::new);
  }
}
