package reenact.link;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;

/** Rewrites the JDK's and the framework's classes as they load. */
public final class Agent {
  private static final Method FIND_LOADED = Mirror.method(ClassLoader.class, "findLoadedClass", "");

  private static Instrumentation instrumentation;

  private Agent() {}

  public static void premain(String arguments, Instrumentation given) {
    instrumentation = given;
  }

  /** Whether a class of the framework has been loaded. */
  public static boolean isLoaded(String name) {
    return Mirror.invoke(FIND_LOADED, ClassLoader.getSystemClassLoader(), name) != null;
  }

  /** Links each class that comes from Robolectric's jar of the framework. */
  public static void linkFramework(Path androidJar, FrameworkLinker linker) throws IOException {
    String source = androidJar.toUri().toURL().getPath();
    ClassLoader system = ClassLoader.getSystemClassLoader();
    instrumentation.addTransformer(
        new ClassFileTransformer() {
          @Override
          public byte[] transform(
              ClassLoader loader, String name, Class<?> old, ProtectionDomain from, byte[] code) {
            boolean raw =
                loader == system
                    && from != null
                    && from.getCodeSource() != null
                    && from.getCodeSource().getLocation().getPath().equalsIgnoreCase(source);
            return raw ? linker.link(code) : null;
          }
        });
  }

  /** Leads the JDK's clock, waiting, files and sockets to the hooks. */
  public static void patchJdk() throws UnmodifiableClassException {
    // The patcher must be fully loaded before it is asked about the classes that it uses.
    JdkPatch.applies("");
    instrumentation.addTransformer(
        new ClassFileTransformer() {
          @Override
          public byte[] transform(
              ClassLoader loader, String name, Class<?> old, ProtectionDomain from, byte[] code) {
            return loader == null && JdkPatch.applies(name) ? JdkPatch.apply(code) : null;
          }
        },
        true);
    List<Class<?>> loaded = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (JdkPatch.applies(type.getName().replace('.', '/'))
          && instrumentation.isModifiableClass(type)) {
        loaded.add(type);
      }
    }
    instrumentation.retransformClasses(loaded.toArray(new Class<?>[0]));
  }
}
