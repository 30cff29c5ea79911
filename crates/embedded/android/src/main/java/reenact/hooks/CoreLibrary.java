package reenact.hooks;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.Locale;
import java.util.stream.Stream;

/** Calls whose answer on the JDK would crash apps that are sound on Android. */
public final class CoreLibrary {
  private static final Class<?> LIST_ITERATOR = new ArrayList<>().iterator().getClass();

  private CoreLibrary() {}

  /** The JDK's list has the root locale, which has no name. */
  public static Locale[] getAvailableLocales() {
    return Stream.of(Locale.getAvailableLocales())
        .filter(locale -> !locale.getLanguage().isEmpty())
        .toArray(Locale[]::new);
  }

  /**
   * Android's array list settles how many elements a loop has when it begins; the JDK's does not.
   */
  public static Iterator<?> iterator(Object elements) {
    Iterator<?> own = ((Iterable<?>) elements).iterator();
    return own.getClass() == LIST_ITERATOR && elements instanceof ArrayList<?> list
        ? new Counted<>(own, list.size())
        : own;
  }

  private static final class Counted<T> implements Iterator<T> {
    private final Iterator<T> own;
    private int left;

    Counted(Iterator<T> own, int count) {
      this.own = own;
      this.left = count;
    }

    @Override
    public boolean hasNext() {
      return left > 0;
    }

    @Override
    public T next() {
      left--;
      return own.next();
    }

    @Override
    public void remove() {
      own.remove();
    }
  }
}
