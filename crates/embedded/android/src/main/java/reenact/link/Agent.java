package reenact.link;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import reenact.hooks.Loading;

/** Rewrites the JDK's classes at the start, and the framework's as they load. */
public final class Agent {
  private static Instrumentation instrumentation;

  private Agent() {}

  public static void premain(String arguments, Instrumentation given) {
    instrumentation = given;
  }

  /** Links each class that comes from Robolectric's jar of the framework. */
  public static void linkFramework(Path androidJar, FrameworkLinker linker) throws IOException {
    Loading.link(androidJar.toUri().toURL(), linker::link);
  }

  /** Leads the JDK's clock, waiting, files, sockets and class loading to the hooks. */
  public static void patchJdk() throws UnmodifiableClassException {
    List<Class<?>> patched = new ArrayList<>();
    for (String name : Table.lines("jdk-classes.txt")) {
      try {
        patched.add(Class.forName(name.replace('/', '.'), false, null));
      } catch (ClassNotFoundException inAnotherJdk) {
        // The list serves every JDK.
      }
    }
    ClassFileTransformer patcher =
        new ClassFileTransformer() {
          @Override
          public byte[] transform(
              ClassLoader loader, String name, Class<?> old, ProtectionDomain from, byte[] code) {
            return old == null ? null : JdkPatch.apply(code);
          }
        };
    instrumentation.addTransformer(patcher, true);
    instrumentation.retransformClasses(patched.toArray(new Class<?>[0]));
    instrumentation.removeTransformer(patcher);
  }
}
