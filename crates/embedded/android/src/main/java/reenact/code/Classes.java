package reenact.code;

import com.googlecode.d2j.node.DexClassNode;
import org.objectweb.asm.Opcodes;
import reenact.link.Redirects;

/** What translating one class needs to know of others, be they the app's or the platform's. */
record Classes(DexFiles dex, Platform platform) {
  boolean exists(String name) {
    return dex.has(name) || platform.mayHave(name);
  }

  boolean isInterface(String name) {
    return dex.has(name)
        ? (dex.outline(name).access & Opcodes.ACC_INTERFACE) != 0
        : platform.isInterface(name);
  }

  /** For a class of the app. */
  String superclassOf(String name) {
    return DexFiles.name(dex.outline(name).superClass);
  }

  boolean isThread(String name) {
    return dex.has(name) ? isThread(superclassOf(name)) : Redirects.isThread(name);
  }

  /** Whether a static call of {@code sleep} on this class is a call of the thread's. */
  boolean inheritsSleep(String name) {
    if (!dex.has(name)) {
      return Redirects.isThread(name);
    }
    DexClassNode type = dex.outline(name);
    boolean declares =
        type.methods != null
            && type.methods.stream().anyMatch(method -> method.method.getName().equals("sleep"));
    return !declares && inheritsSleep(superclassOf(name));
  }
}
