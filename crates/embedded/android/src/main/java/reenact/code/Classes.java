package reenact.code;

import reenact.link.Redirects;

/** What translating one class needs to know of others, be they the app's or the platform's. */
record Classes(DexFiles dex, Platform platform) {
  boolean exists(String name) {
    return dex.has(name) || platform.mayHave(name);
  }

  boolean isInterface(String name) {
    return dex.has(name) ? dex.shape(name).isInterface() : platform.isInterface(name);
  }

  /** For a class of the app. */
  String superclassOf(String name) {
    return dex.shape(name).superclass();
  }

  boolean isThread(String name) {
    return dex.has(name) ? isThread(superclassOf(name)) : Redirects.isThread(name);
  }

  /** Whether a static call of {@code sleep} on this class is a call of the thread's. */
  boolean inheritsSleep(String name) {
    if (!dex.has(name)) {
      return Redirects.isThread(name);
    }
    return !dex.shape(name).declaresSleep() && inheritsSleep(superclassOf(name));
  }

  /** The class itself or its nearest ancestor that has static state; null if the app has none. */
  String stateOf(String name) {
    if (name == null || !dex.has(name)) {
      return null;
    }
    return dex.shape(name).hasState() ? name : stateOf(superclassOf(name));
  }

  /** The class of the app that declares a static field, or null. */
  String declarerOf(String name, String field) {
    if (!dex.has(name)) {
      return null;
    }
    Shape shape = dex.shape(name);
    if (shape.staticFields().contains(field)) {
      return name;
    }
    for (String implemented : shape.interfaces()) {
      String declarer = declarerOf(implemented, field);
      if (declarer != null) {
        return declarer;
      }
    }
    return declarerOf(shape.superclass(), field);
  }
}
