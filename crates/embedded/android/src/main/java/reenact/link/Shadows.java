package reenact.link;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.android.AndroidSdkShadowMatcher;
import org.robolectric.annotation.GraphicsMode;
import org.robolectric.annotation.LooperMode;
import org.robolectric.annotation.ResourcesMode;
import org.robolectric.annotation.SQLiteMode;
import org.robolectric.config.ConfigurationRegistry;
import org.robolectric.interceptors.AndroidInterceptors;
import org.robolectric.internal.ShadowProvider;
import org.robolectric.internal.bytecode.Interceptors;
import org.robolectric.internal.bytecode.InvokeDynamicSupport;
import org.robolectric.internal.bytecode.RobolectricInternals;
import org.robolectric.internal.bytecode.ShadowInvalidator;
import org.robolectric.internal.bytecode.ShadowMap;
import org.robolectric.internal.bytecode.ShadowWrangler;
import org.robolectric.internal.bytecode.ShadowedObject;
import reenact.process.Doubts;

/**
 * The shadows of Robolectric that we keep: those that stand for native code. Its others are test
 * doubles, which record calls where we need behaviour.
 */
public final class Shadows {
  private static final Set<String> KEPT = new HashSet<>();
  private static ShadowWrangler wrangler;

  private Shadows() {}

  /** Must run before any class of the framework loads. */
  @SuppressWarnings("deprecation")
  public static void configure(int api) {
    ShadowProvider all = new org.robolectric.Shadows();
    List<String> rules = Table.lines("shadows.txt");
    Set<String> shadowed = new HashSet<>(all.getShadowPickerMap().keySet());
    for (Map.Entry<String, String> shadow : all.getShadows()) {
      shadowed.add(shadow.getKey());
    }
    for (String name : shadowed) {
      if (isListed(name, rules)) {
        KEPT.add(name.replace('$', '.'));
      }
    }
    Map<Class<?>, Object> modes = new HashMap<>();
    modes.put(GraphicsMode.Mode.class, GraphicsMode.Mode.NATIVE);
    modes.put(SQLiteMode.Mode.class, SQLiteMode.Mode.NATIVE);
    modes.put(ResourcesMode.Mode.class, ResourcesMode.Mode.BINARY);
    modes.put(LooperMode.Mode.class, LooperMode.Mode.PAUSED);
    ConfigurationRegistry.instance = new ConfigurationRegistry(modes);

    Interceptors interceptors = new Interceptors(AndroidInterceptors.all());
    ShadowMap map = ShadowMap.createFromShadowProviders(List.of(all));
    wrangler = new ShadowWrangler(map, new AndroidSdkShadowMatcher(api), interceptors, List.of());
    Mirror.set(RobolectricInternals.class, "classHandler", wrangler);
    Mirror.set(RobolectricInternals.class, "shadowInvalidator", new ShadowInvalidator());
    Mirror.set(RobolectricInternals.class, "classLoader", Shadows.class.getClassLoader());
    Mirror.set(InvokeDynamicSupport.class, "INTERCEPTORS", interceptors);
  }

  /** Tells the shadows which Android they run on. This loads classes of the framework. */
  public static void announce(int api) {
    Mirror.set(RuntimeEnvironment.class, "apiLevel", api);
  }

  /** The last rule that matches decides. */
  private static boolean isListed(String name, List<String> rules) {
    boolean listed = false;
    for (String rule : rules) {
      boolean excludes = rule.startsWith("-");
      String pattern = excludes ? rule.substring(1) : rule;
      if (pattern.endsWith(".") ? name.startsWith(pattern) : name.equals(pattern)) {
        listed = !excludes;
      }
    }
    return listed;
  }

  static boolean keeps(String internalName) {
    return KEPT.contains(internalName.replace('/', '.').replace('$', '.'));
  }

  static InvokeDynamicInsnNode lookUpAtRunTime(InvokeDynamicInsnNode call) {
    String name = call.bsm.getName();
    call.bsm =
        new Handle(Opcodes.H_INVOKESTATIC, "reenact/link/Shadows", name, call.bsm.getDesc(), false);
    return call;
  }

  /** Binds once and for all, which is much cheaper than Robolectric's switchable call sites. */
  public static CallSite bootstrap(
      MethodHandles.Lookup caller, String name, MethodType type, MethodHandle own, int isNative)
      throws ReflectiveOperationException {
    Class<?> owner = caller.lookupClass();
    MethodHandle shadow = wrangler.findShadowMethodHandle(owner, name, type, false, isNative == 1);
    if (shadow != null && shadow.type().parameterType(0) != owner) {
      MethodType getter = MethodType.methodType(Object.class);
      MethodHandle data = caller.findVirtual(ShadowedObject.class, "$$robo$getData", getter);
      MethodType toShadow = MethodType.methodType(shadow.type().parameterType(0), owner);
      shadow = MethodHandles.filterArguments(shadow, 0, data.asType(toShadow));
    }
    return bind(owner, name, (shadow == null ? own : shadow).asType(type));
  }

  public static CallSite bootstrapStatic(
      MethodHandles.Lookup caller, String name, MethodType type, MethodHandle own, int isNative)
      throws ReflectiveOperationException {
    Class<?> owner = caller.lookupClass();
    MethodHandle shadow = wrangler.findShadowMethodHandle(owner, name, type, true, isNative == 1);
    return bind(owner, name, (shadow == null ? own : shadow).asType(type));
  }

  /** The shadows of media and cameras are test doubles, so each null of theirs is a doubt. */
  private static CallSite bind(Class<?> owner, String name, MethodHandle code)
      throws ReflectiveOperationException {
    Class<?> answer = code.type().returnType();
    if (answer.isPrimitive()
        || !owner.getName().matches("android\\.(media|hardware|opengl)\\..*")) {
      return new ConstantCallSite(code);
    }
    MethodType checking =
        MethodType.methodType(Object.class, String.class, Class.class, Object.class);
    MethodHandle check = MethodHandles.lookup().findStatic(Doubts.class, "ifNull", checking);
    check = MethodHandles.insertArguments(check, 0, owner.getName() + "." + name, answer);
    return new ConstantCallSite(
        MethodHandles.filterReturnValue(code, check.asType(MethodType.methodType(answer, answer))));
  }
}
