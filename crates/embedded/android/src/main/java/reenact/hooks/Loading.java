package reenact.hooks;

import java.net.URL;
import java.util.function.UnaryOperator;

/**
 * Sees each class that the JDK reads from the class path. An agent's transformer would do, but then
 * the JVM reads every archived class from its jar as well.
 */
public final class Loading {
  private static volatile String jar;
  private static volatile UnaryOperator<byte[]> linker;

  private Loading() {}

  /** Has the classes of one jar rewritten. */
  public static void link(URL source, UnaryOperator<byte[]> rewrite) {
    linker = rewrite;
    jar = source.getPath();
  }

  public static byte[] read(URL source, byte[] code) {
    return source.getPath().equalsIgnoreCase(jar) ? linker.apply(code) : code;
  }
}
