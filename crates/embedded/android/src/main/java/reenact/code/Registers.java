package reenact.code;

import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Dex registers as JVM locals. A register has no type and a local must, so each register gets one
 * local for every kind as which the method reads it. What a register holds at one point is a mask
 * of kinds: a zero may be read as an int, a float or a reference.
 */
final class Registers {
  static final int INT = 1;
  static final int LONG = 1 << 1;
  static final int FLOAT = 1 << 2;
  static final int DOUBLE = 1 << 3;
  static final int OBJECT = 1 << 4;

  /**
   * Dex has one instruction for arrays of ints and of floats, so a mask also says which an array
   * holds. These bits are for one dimension, and each further one lies two bits higher.
   */
  static final int OF_WHOLE_NUMBERS = 1 << 5;

  static final int OF_FRACTIONS = 1 << 6;
  static final int NULL = -OBJECT;

  private static final int KINDS = 5;
  private static final int MAX_DIMENSIONS = 13;
  private static final int ARRAY_BITS = -OF_WHOLE_NUMBERS;

  /** The masks at the current instruction. */
  int[] held;

  MethodVisitor code;

  /** Each register's local for each kind, plus one; zero while it is never read as that kind. */
  private final int[] locals;

  private int localCount;
  private int parameterCount;

  Registers(int count) {
    held = new int[count];
    locals = new int[count * KINDS];
  }

  static int maskOf(String descriptor) {
    int depth = descriptor.lastIndexOf('[') + 1;
    if (depth > 0) {
      int element = maskOf(descriptor.substring(depth));
      int content = (element & (FLOAT | DOUBLE)) == 0 ? OF_WHOLE_NUMBERS : OF_FRACTIONS;
      return OBJECT | (depth <= MAX_DIMENSIONS ? content << 2 * (depth - 1) : 0);
    }
    return switch (descriptor.charAt(0)) {
      case 'L' -> OBJECT;
      case 'J' -> LONG;
      case 'F' -> FLOAT;
      case 'D' -> DOUBLE;
      default -> INT;
    };
  }

  /** The mask of an element of an array of references. */
  static int elementOf(int array) {
    return OBJECT | array >> 2 & ARRAY_BITS;
  }

  /** How far the JVM's instruction for a kind lies from the one for ints. */
  static int offset(int mask) {
    return Integer.numberOfTrailingZeros(mask);
  }

  static int size(int mask) {
    return (mask & (LONG | DOUBLE)) == 0 ? 1 : 2;
  }

  /** Parameters must be declared in order, before anything else. */
  void declareParameter(int register, String descriptor) {
    held[register] = maskOf(descriptor);
    local(register, held[register]);
    parameterCount = localCount;
  }

  int localCount() {
    return localCount;
  }

  boolean holds(int register, int kind) {
    return (held[register] & kind) != 0;
  }

  /** Pushes a register as the first kind of a mask. */
  void load(int register, int mask) {
    if (!holds(register, Integer.lowestOneBit(mask))) {
      throw new IllegalArgumentException("v" + register + " is read as what it does not hold");
    }
    code.visitVarInsn(Opcodes.ILOAD + offset(mask), local(register, mask));
  }

  /** Pops a value of one kind into a register. */
  void store(int register, int mask) {
    held[register] = mask;
    if (isRead(register, mask)) {
      code.visitVarInsn(Opcodes.ISTORE + offset(mask), local(register, mask));
    } else {
      code.visitInsn(size(mask) == 2 ? Opcodes.POP2 : Opcodes.POP);
    }
  }

  void move(int to, int from) {
    int mask = held[from];
    for (int kind = INT; kind <= OBJECT; kind <<= 1) {
      if ((mask & kind) != 0 && isRead(to, kind)) {
        code.visitVarInsn(Opcodes.ILOAD + offset(kind), local(from, kind));
        code.visitVarInsn(Opcodes.ISTORE + offset(kind), local(to, kind));
      }
    }
    held[to] = mask;
  }

  /** Sets a register to some bits, as each kind of the mask. */
  void set(int register, int mask, long bits) {
    for (int kind = INT; kind <= OBJECT; kind <<= 1) {
      if ((mask & kind) != 0 && isRead(register, kind)) {
        push(kind, bits);
        store(register, kind);
      }
    }
    held[register] = mask;
  }

  void push(int kind, long bits) {
    if (kind == OBJECT) {
      code.visitInsn(Opcodes.ACONST_NULL);
    } else if (kind == INT && bits >= -1 && bits <= 5) {
      code.visitInsn(Opcodes.ICONST_0 + (int) bits);
    } else if (kind == INT && bits == (short) bits) {
      code.visitIntInsn(Opcodes.SIPUSH, (int) bits);
    } else if (kind == INT) {
      code.visitLdcInsn((int) bits);
    } else if (kind == FLOAT) {
      code.visitLdcInsn(Float.intBitsToFloat((int) bits));
    } else {
      code.visitLdcInsn(kind == LONG ? (Object) bits : (Object) Double.longBitsToDouble(bits));
    }
  }

  /**
   * Gives every local a value. The JVM thinks that more instructions may throw than dex does, and
   * its collector must not find a handler reading a local that was never set.
   */
  void clearLocals() {
    for (int i = 0; i < locals.length; i++) {
      if (locals[i] > parameterCount) {
        push(1 << i % KINDS, 0);
        code.visitVarInsn(Opcodes.ISTORE + i % KINDS, locals[i] - 1);
      }
    }
  }

  private boolean isRead(int register, int mask) {
    return locals[register * KINDS + offset(mask)] != 0;
  }

  private int local(int register, int mask) {
    int index = register * KINDS + offset(mask);
    if (locals[index] == 0) {
      locals[index] = localCount + 1;
      localCount += size(Integer.lowestOneBit(mask));
    }
    return locals[index] - 1;
  }
}
