package reenact.hooks;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/**
 * Stands before each use of a class of the app that has static state. The JVM initialises a class
 * once; the device does so once in each process, so that all processes can share the loaded and
 * compiled code.
 */
public final class Initialisation {
  /** The device's side. A class is known by its number in the dex files. */
  public interface Initialiser {
    void initialise(int number);

    /** The class may be anyone's. */
    void initialise(Class<?> type);
  }

  private static boolean[] done;
  private static Initialiser initialiser;

  private Initialisation() {}

  /** The initialiser keeps {@code flags} up to date. */
  public static void answerWith(Initialiser answers, boolean[] flags) {
    done = flags;
    initialiser = answers;
  }

  /** Stands before an instruction that makes an instance or uses a static field. */
  public static void use(int number) {
    if (!done[number]) {
      initialiser.initialise(number);
    }
  }

  /** Stands at the start of a static method or constructor, whoever calls it. */
  public static void enter(int number) {
    if (!done[number]) {
      initialiser.initialise(number);
    }
  }

  /** Stands before a field is read or written by reflection. */
  public static void reflect(Field field) {
    if (initialiser != null && Modifier.isStatic(field.getModifiers())) {
      initialiser.initialise(field.getDeclaringClass());
    }
  }

  /** Stands after the app's {@code Class.forName(name)}. */
  public static Class<?> found(Class<?> type) {
    initialiser.initialise(type);
    return type;
  }

  public static Class<?> forName(String name, boolean initialise, ClassLoader loader)
      throws ClassNotFoundException {
    Class<?> type = Class.forName(name, initialise, loader);
    return initialise ? found(type) : type;
  }
}
