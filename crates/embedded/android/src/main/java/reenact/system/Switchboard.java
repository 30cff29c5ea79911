package reenact.system;

import android.os.IBinder;
import android.os.IInterface;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import reenact.hooks.Threads;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Replaces;
import reenact.link.Table;
import reenact.process.Doubts;

/**
 * Routes the app's binder calls to the parts of the system. A call that no part answers gets the
 * constant listed in {@code answers.txt}, or else an empty answer that is recorded as a doubt.
 */
public final class Switchboard {
  private static final Map<String, Remote> SERVICES = new ConcurrentHashMap<>();
  private static final Set<String> ABSENT = Set.copyOf(Table.lines("absent-services.txt"));
  private static final Map<String, String> CONSTANTS = new HashMap<>();

  private static final ClassValue<Map<String, Method>> HANDLERS =
      new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> part) {
          Map<String, Method> handlers = new HashMap<>();
          for (Method method : part.getDeclaredMethods()) {
            Answers answers = method.getAnnotation(Answers.class);
            if (answers != null) {
              method.setAccessible(true);
              handlers.put(method.getName(), method);
              List.of(answers.value()).forEach(name -> handlers.put(name, method));
            }
          }
          return handlers;
        }
      };

  static {
    for (List<String> row : Table.rows("answers.txt")) {
      row.subList(2, row.size())
          .forEach(name -> CONSTANTS.put(row.get(0) + "." + name, row.get(1)));
    }
  }

  private final Map<String, List<Object>> parts = new HashMap<>();

  /** Lets a part answer calls on the interfaces with these simple names. */
  <T> T connect(T part, String... interfaces) {
    for (String name : interfaces) {
      parts.computeIfAbsent(name, unused -> new ArrayList<>()).add(part);
    }
    return part;
  }

  @Replaces("android.os.ServiceManager#getService checkService waitForService")
  static Object service(Call call) {
    String name = call.string(0);
    return ABSENT.contains(name) ? null : SERVICES.computeIfAbsent(name, unused -> new Remote());
  }

  static Object answer(Remote binder, Method method, Object[] arguments) {
    Threads.checkAlive();
    String service = method.getDeclaringClass().getSimpleName();
    Class<?> type = method.getReturnType();
    // Before the first install there is no phone, and the manifest's parser already asks.
    Phone phone = Phone.current();
    for (Object part : phone == null ? List.of() : phone.switchboard.partsOf(service)) {
      Method handler = HANDLERS.get(part.getClass()).get(method.getName());
      if (handler != null) {
        synchronized (phone) {
          return convert(Mirror.invoke(handler, part, new Call(method, binder, arguments)), type);
        }
      }
    }
    String question = service + "." + method.getName();
    String constant = CONSTANTS.getOrDefault(question, CONSTANTS.get(service + ".*"));
    if (constant != null) {
      return convert(parse(constant, type), type);
    }
    Object empty = convert(parse("empty", type), type);
    if (type != void.class) {
      Doubts.madeUp(question, empty == null ? type : null);
    }
    return empty;
  }

  private List<Object> partsOf(String service) {
    return parts.getOrDefault(service, List.of());
  }

  private static Object parse(String constant, Class<?> type) {
    if (constant.equals("empty")) {
      return empty(type);
    } else if (constant.equals("null")) {
      return null;
    } else if (type == boolean.class) {
      return Boolean.valueOf(constant);
    } else if (type == int.class) {
      return Integer.valueOf(constant);
    } else if (type == long.class) {
      return Long.valueOf(constant);
    }
    return constant.equals("new") ? Mirror.make(type) : constant.replace("\"", "");
  }

  private static Object empty(Class<?> type) {
    if (type.isArray() || type == List.class || isSlice(type)) {
      return List.of();
    } else if (type == Map.class) {
      return new HashMap<>();
    }
    return type == IBinder.class || IInterface.class.isAssignableFrom(type) ? new Remote() : null;
  }

  /** Gives an answer the form that this Android's interface declares. */
  private static Object convert(Object answer, Class<?> type) {
    if (answer == null || type == void.class) {
      return Mirror.nothing(type);
    } else if (answer instanceof Remote remote && IInterface.class.isAssignableFrom(type)) {
      return remote.as(type);
    } else if (answer instanceof List<?> list && type.isArray()) {
      Object array = Array.newInstance(type.getComponentType(), list.size());
      for (int i = 0; i < list.size(); i++) {
        Array.set(array, i, list.get(i));
      }
      return array;
    } else if (answer instanceof List<?> list) {
      return isSlice(type) ? Mirror.make(type, new ArrayList<>(list)) : new ArrayList<>(list);
    }
    return answer;
  }

  private static boolean isSlice(Class<?> type) {
    return type.getSimpleName().endsWith("ParceledListSlice");
  }
}
