package reenact.link;

import java.io.IOException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds and runs the methods marked {@link Replaces}. */
public final class Replacements {
  /** The prefix under which a replaced method stays in its class. */
  static final String ORIGINAL = "original$";

  private record Binding(Method original, Method replacement) {}

  private record Replacement(String holder, String method) {}

  private static final Map<String, Replacement> BY_NAME = new HashMap<>();
  private static final ClassValue<Map<String, Binding>> BINDINGS =
      new ClassValue<>() {
        @Override
        protected Map<String, Binding> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private Replacements() {}

  /**
   * Reads class files, because reflection would load classes of the framework before their time.
   */
  public static void register() throws IOException {
    for (String holder : Table.lines("replacements.txt")) {
      ClassNode type = new ClassNode();
      new ClassReader(holder).accept(type, ClassReader.SKIP_CODE);
      for (MethodNode method : type.methods) {
        if (method.visibleAnnotations != null
            && method.visibleAnnotations.get(0).desc.equals(Type.getDescriptor(Replaces.class))) {
          for (Object target : (List<?>) method.visibleAnnotations.get(0).values.get(1)) {
            register((String) target, new Replacement(holder, method.name));
          }
        }
      }
    }
  }

  private static void register(String target, Replacement replacement) {
    int split = target.indexOf('#') + 1;
    for (String name : target.substring(split).split(" ")) {
      BY_NAME.put(target.substring(0, split).replace('.', '/') + name, replacement);
    }
  }

  static boolean covers(String owner, String method) {
    return BY_NAME.containsKey(owner + "#" + method);
  }

  /** What a replaced method calls. */
  public static Object run(Class<?> owner, String signature, Object receiver, Object[] arguments) {
    Binding binding = BINDINGS.get(owner).get(signature);
    if (binding == null) {
      binding = bind(owner, signature);
      BINDINGS.get(owner).put(signature, binding);
    }
    Call call = new Call(binding.original, receiver, arguments);
    Object answer = Mirror.invoke(binding.replacement, null, call);
    return answer == null ? Mirror.nothing(call.returnType()) : answer;
  }

  private static Binding bind(Class<?> owner, String signature) {
    String name = signature.substring(0, signature.indexOf('('));
    for (Method method : owner.getDeclaredMethods()) {
      if (method.getName().equals(ORIGINAL + name)
          && signature.equals(name + Type.getMethodDescriptor(method))) {
        method.setAccessible(true);
        Replacement ours = BY_NAME.get(Type.getInternalName(owner) + "#" + name);
        return new Binding(method, Mirror.method(Mirror.type(ours.holder), ours.method));
      }
    }
    throw new NoSuchMethodError(signature);
  }
}
