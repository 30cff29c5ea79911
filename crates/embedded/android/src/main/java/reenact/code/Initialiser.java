package reenact.code;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.robolectric.util.Util;
import reenact.hooks.Initialisation;
import reenact.hooks.ProcessEnded;
import reenact.hooks.Threads;
import reenact.link.Mirror;

/** Initialises the classes of one loader by Java's rules, once in each process. */
final class Initialiser implements Initialisation.Initialiser {
  private static final MethodType PLAIN = MethodType.methodType(void.class);
  private static final MethodHandles.Lookup ANY =
      Mirror.get(MethodHandles.Lookup.class, "IMPL_LOOKUP");

  /** A class with static state. */
  private static final class State {
    final Class<?> type;
    final MethodHandle start;
    final MethodHandle forget;
    Thread starter;
    boolean begun;

    State(Class<?> type) throws ReflectiveOperationException {
      this.type = type;
      start = ANY.findStatic(type, StaticState.START, PLAIN);
      forget = ANY.findStatic(type, StaticState.FORGET, PLAIN);
    }
  }

  private final Classes classes;
  private final ClassLoader loader;
  private final boolean[] done;
  private final Map<Integer, State> states = new ConcurrentHashMap<>();

  Initialiser(Classes classes, ClassLoader loader) {
    this.classes = classes;
    this.loader = loader;
    done = new boolean[classes.dex().count()];
    Initialisation.answerWith(this, done);
  }

  @Override
  public void initialise(Class<?> type) {
    if (type.getClassLoader() == loader) {
      String state = classes.stateOf(type.getName().replace('.', '/'));
      if (state != null) {
        Initialisation.use(classes.dex().number(state));
      }
    }
  }

  @Override
  public void initialise(int number) {
    Threads.checkAlive();
    if (Thread.currentThread().getName().equals("Finalizer") && Threads.current() == null) {
      // It tidies up after a process that has ended.
      throw new ProcessEnded();
    }
    State state = stateOf(number);
    if (state == null || !begin(state, number)) {
      return;
    }
    try {
      state.start.invokeExact();
      done[number] = true;
    } catch (Throwable thrown) {
      throw thrown instanceof Error error ? error : new ExceptionInInitializerError(thrown);
    } finally {
      synchronized (state) {
        state.starter = null;
        state.notifyAll();
      }
    }
  }

  /** Makes every class as it was when it was loaded. No thread of the app may be alive. */
  void forget() {
    Arrays.fill(done, false);
    for (State state : states.values()) {
      if (state.begun) {
        state.begun = false;
        try {
          state.forget.invokeExact();
        } catch (Throwable thrown) {
          throw Util.sneakyThrow(thrown);
        }
      }
    }
  }

  /** Null if the class is the platform's, or cannot be loaded, which its use will then show. */
  private State stateOf(int number) {
    State known = states.get(number);
    if (known != null) {
      return known;
    }
    try {
      Class<?> type = Class.forName(classes.dex().nameOf(number).replace('/', '.'), false, loader);
      if (type.getClassLoader() != loader) {
        done[number] = true;
        return null;
      }
      states.putIfAbsent(number, new State(type));
      return states.get(number);
    } catch (ReflectiveOperationException | LinkageError unloadable) {
      return null;
    }
  }

  /** Waits for a thread that has begun, and returns whether it is now for this one to. */
  private boolean begin(State state, int number) {
    Thread self = Thread.currentThread();
    boolean interrupted = false;
    synchronized (state) {
      while (state.starter != null && state.starter != self) {
        try {
          Threads.waitOn(state);
        } catch (InterruptedException interruption) {
          interrupted = true;
        }
      }
      if (interrupted) {
        self.interrupt();
      }
      if (done[number] || state.starter == self) {
        return false;
      } else if (state.begun) {
        throw new NoClassDefFoundError("Could not initialize class " + state.type.getName());
      }
      state.begun = true;
      state.starter = self;
      return true;
    }
  }
}
