package reenact.link;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.robolectric.util.Util;

/**
 * Reflection on the framework: the one seam behind which its versions differ. A target is an object
 * or, for static members, a class.
 */
public final class Mirror {
  private static final ClassValue<Map<String, Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
          Class<?> parent = type.getSuperclass();
          Map<String, Field> fields = parent == null ? new HashMap<>() : new HashMap<>(get(parent));
          for (Field field : type.getDeclaredFields()) {
            fields.put(field.getName(), field);
          }
          return fields;
        }
      };

  private static final ClassValue<Map<String, List<Method>>> METHODS =
      new ClassValue<>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> type) {
          return Stream.of(type.getDeclaredMethods())
              .collect(Collectors.groupingBy(Method::getName));
        }
      };

  private Mirror() {}

  public static Class<?> type(String name) {
    try {
      return Class.forName(name, false, Mirror.class.getClassLoader());
    } catch (ClassNotFoundException missing) {
      throw new NoClassDefFoundError(name);
    }
  }

  /** A field's value, or null where this Android has no such field. */
  @SuppressWarnings("unchecked")
  public static <T> T get(Object target, String name) {
    Field field = field(target, name);
    try {
      return field == null ? null : (T) field.get(target);
    } catch (IllegalAccessException denied) {
      throw new IllegalAccessError(denied.getMessage());
    }
  }

  /** Sets a field, where this Android has it. */
  public static void set(Object target, String name, Object value) {
    Field field = field(target, name);
    if (field != null) {
      write(field, target, value);
    }
  }

  /** Sets an accessible field. */
  public static void write(Field field, Object target, Object value) {
    try {
      field.set(target, value == null ? nothing(field.getType()) : value);
    } catch (IllegalAccessException denied) {
      throw new IllegalAccessError(denied.getMessage());
    }
  }

  /** An instance made without a constructor, with the given fields set. */
  public static Object blank(String className, Map<String, ?> fields) {
    Object unsafe = get(type("sun.misc.Unsafe"), "theUnsafe");
    Object instance = call(unsafe, "allocateInstance", type(className));
    for (Map.Entry<String, ?> field : fields.entrySet()) {
      set(instance, field.getKey(), field.getValue());
    }
    return instance;
  }

  /**
   * Calls the overload that takes most of the values. Each parameter gets the first unused value of
   * its type, or else zero or null.
   */
  @SuppressWarnings("unchecked")
  public static <T> T call(Object target, String name, Object... values) {
    Method method = method(target, name, values);
    return (T) invoke(method, target, arguments(method, values, new ArrayList<>()));
  }

  /** The overload that {@link #call} would choose. */
  static Method method(Object target, String name, Object... values) {
    List<Method> named = new ArrayList<>();
    for (Class<?> type = typeOf(target); type != null && named.isEmpty(); ) {
      named = METHODS.get(type).getOrDefault(name, named);
      type = type.getSuperclass();
    }
    return fittest(named, values, name);
  }

  /** Calls a constructor, chosen and filled as by {@link #call}. */
  public static <T> T make(Class<T> type, Object... values) {
    Constructor<?> constructor = fittest(List.of(type.getDeclaredConstructors()), values, "<init>");
    try {
      return type.cast(constructor.newInstance(arguments(constructor, values, new ArrayList<>())));
    } catch (InvocationTargetException thrown) {
      throw Util.sneakyThrow(thrown.getCause());
    } catch (ReflectiveOperationException denied) {
      throw new InstantiationError(denied.toString());
    }
  }

  /** Invokes an accessible method; what it throws is thrown as it is. */
  public static Object invoke(Method method, Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException thrown) {
      throw Util.sneakyThrow(thrown.getCause());
    } catch (IllegalAccessException denied) {
      throw new IllegalAccessError(denied.getMessage());
    }
  }

  /** Zero, false or null. */
  public static Object nothing(Class<?> type) {
    boolean value = type.isPrimitive() && type != void.class;
    return value ? Array.get(Array.newInstance(type, 1), 0) : null;
  }

  private static <E extends Executable> E fittest(List<E> overloads, Object[] values, String name) {
    E best = null;
    int bestScore = Integer.MIN_VALUE;
    for (E overload : overloads) {
      List<Object> used = new ArrayList<>();
      arguments(overload, values, used);
      int score = 100 * used.size() - overload.getParameterCount();
      if (score > bestScore) {
        best = overload;
        bestScore = score;
      }
    }
    if (best == null) {
      throw new NoSuchMethodError(name);
    }
    best.setAccessible(true);
    return best;
  }

  private static Object[] arguments(Executable overload, Object[] values, List<Object> used) {
    List<Object> left = new ArrayList<>(Arrays.asList(values));
    Class<?>[] types = overload.getParameterTypes();
    Object[] arguments = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      Class<?> boxed = MethodType.methodType(types[i]).wrap().returnType();
      arguments[i] = nothing(types[i]);
      for (int j = 0; j < left.size(); j++) {
        if (boxed.isInstance(left.get(j))) {
          arguments[i] = left.remove(j);
          used.add(arguments[i]);
          break;
        }
      }
    }
    return arguments;
  }

  /** An accessible field, or null. */
  public static Field field(Object target, String name) {
    Field field = FIELDS.get(typeOf(target)).get(name);
    if (field != null) {
      field.setAccessible(true);
    }
    return field;
  }

  private static Class<?> typeOf(Object target) {
    return target instanceof Class<?> type ? type : target.getClass();
  }
}
