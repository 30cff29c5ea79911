package org.example.conformance;

import android.os.SystemClock;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.EnumSet;

/** Each process initialises a class once, at its first use, and starts from nothing. */
final class Statics {
  private static int uses;
  private static String word = "new";

  private Statics() {}

  enum Side {
    LEFT
  }

  @Retention(RetentionPolicy.RUNTIME)
  @interface Facing {
    Side value();
  }

  interface Shared {
    StringBuilder TEXT = new StringBuilder();
  }

  static class Parent implements Shared {
    static {
      Journal.note("parent");
    }
  }

  @Facing(Side.LEFT)
  static final class Child extends Parent {
    static {
      Journal.note("child");
    }
  }

  static final class Reflected {
    static String name = String.valueOf(7);
  }

  static final class Named {
    static {
      Journal.note("named");
    }
  }

  static final class Slow {
    static int value;

    static {
      SystemClock.sleep(300);
      value = 5;
    }
  }

  static final class Broken {
    static int value = Integer.parseInt("none");
  }

  static void use() throws Exception {
    Journal.note(++uses + " " + word + " " + Child.TEXT.append('x'));
    word = "used";
    new Child();
    Class.forName(Named.class.getName());
    Journal.note("field " + Reflected.class.getDeclaredField("name").get(null));
    Journal.note(
        "same "
            + (Side.valueOf("LEFT") == Side.LEFT
                && EnumSet.allOf(Side.class).iterator().next() == Side.LEFT
                && Child.class.getAnnotation(Facing.class).value() == Side.LEFT));
    try {
      Broken.value++;
    } catch (LinkageError thrown) {
      Journal.note(thrown.getClass().getSimpleName());
    }
    new Thread(() -> Slow.value++).start();
    SystemClock.sleep(100);
    Journal.note("waited " + (Slow.value >= 5));
  }
}
