package reenact.code;

import static reenact.code.Registers.DOUBLE;
import static reenact.code.Registers.FLOAT;
import static reenact.code.Registers.INT;
import static reenact.code.Registers.LONG;
import static reenact.code.Registers.OBJECT;

import com.googlecode.d2j.CallSite;
import com.googlecode.d2j.DexLabel;
import com.googlecode.d2j.DexType;
import com.googlecode.d2j.Field;
import com.googlecode.d2j.Method;
import com.googlecode.d2j.Proto;
import com.googlecode.d2j.dex.Dex2Asm;
import com.googlecode.d2j.reader.Op;
import com.googlecode.d2j.visitors.DexCodeVisitor;
import java.lang.invoke.MethodType;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Writes the JVM's code for each instruction of dex. The stack is empty between instructions, but
 * for a result or an exception that the next one takes.
 */
final class Instructions extends DexCodeVisitor {
  /** Whether the next instruction moves this one's result into a register. */
  boolean resultIsTaken;

  private final Method method;
  private final Registers registers;
  private final Classes classes;
  private final Function<DexLabel, Label> jumps;
  private final Arithmetic arithmetic;
  private final ArrayAccess arrays;
  private int result;
  private int maxStack = 5;

  Instructions(
      Method method, Registers registers, Classes classes, Function<DexLabel, Label> jumps) {
    this.method = method;
    this.registers = registers;
    this.classes = classes;
    this.jumps = jumps;
    this.arithmetic = new Arithmetic(registers);
    this.arrays = new ArrayAccess(registers);
  }

  int maxStack() {
    return maxStack;
  }

  @Override
  public void visitStmt0R(Op op) {
    if (op == Op.BAD_OP) {
      throw new IllegalArgumentException("unknown instruction");
    }
    registers.code.visitInsn(op == Op.RETURN_VOID ? Opcodes.RETURN : Opcodes.NOP);
  }

  @Override
  public void visitStmt1R(Op op, int register) {
    switch (op) {
      case MOVE_EXCEPTION -> registers.store(register, OBJECT);
      case THROW -> consume(register, OBJECT, Opcodes.ATHROW);
      case MONITOR_ENTER -> consume(register, OBJECT, Opcodes.MONITORENTER);
      case MONITOR_EXIT -> consume(register, OBJECT, Opcodes.MONITOREXIT);
      case RETURN, RETURN_WIDE, RETURN_OBJECT -> {
        int mask = Registers.maskOf(method.getReturnType());
        consume(register, mask, Opcodes.IRETURN + Registers.offset(mask));
      }
      default -> registers.store(register, result);
    }
  }

  @Override
  public void visitStmt2R(Op op, int to, int from) {
    if (op == Op.ARRAY_LENGTH) {
      consume(from, OBJECT, Opcodes.ARRAYLENGTH);
      registers.store(to, INT);
    } else if (op.opcode >= Op.ADD_INT_2ADDR.opcode) {
      arithmetic.binary(op.opcode - Op.ADD_INT_2ADDR.opcode, to, to, from);
    } else if (op.opcode >= Op.NEG_INT.opcode) {
      arithmetic.unary(op, to, from);
    } else {
      registers.move(to, from);
    }
  }

  @Override
  public void visitStmt2R1N(Op op, int to, int from, int literal) {
    arithmetic.withLiteral(op, to, from, literal);
  }

  @Override
  public void visitStmt3R(Op op, int first, int second, int third) {
    if (op.opcode >= Op.ADD_INT.opcode) {
      arithmetic.binary(op.opcode - Op.ADD_INT.opcode, first, second, third);
    } else if (op.opcode >= Op.AGET.opcode) {
      arrays.access(op, first, second, third);
    } else {
      arithmetic.compare(op, first, second, third);
    }
  }

  @Override
  public void visitConstStmt(Op op, int to, Object value) {
    if (value instanceof Integer bits) {
      registers.set(to, INT | FLOAT | (bits == 0 ? Registers.NULL : 0), bits);
    } else if (value instanceof Long bits) {
      registers.set(to, LONG | DOUBLE, bits);
    } else if (value instanceof DexType type && type.desc.length() == 1) {
      // The JVM has no constant for a primitive's class.
      Class<?> box =
          MethodType.fromMethodDescriptorString("()" + type.desc, null).wrap().returnType();
      registers.code.visitFieldInsn(
          Opcodes.GETSTATIC, Type.getInternalName(box), "TYPE", "Ljava/lang/Class;");
      registers.store(to, OBJECT);
    } else {
      registers.code.visitLdcInsn(Dex2Asm.convertConstantValue(value));
      registers.store(to, OBJECT);
    }
  }

  @Override
  public void visitTypeStmt(Op op, int to, int from, String type) {
    if (op == Op.NEW_ARRAY) {
      registers.load(from, INT);
      arrays.create(type);
    } else if (op == Op.NEW_INSTANCE) {
      registers.code.visitTypeInsn(Opcodes.NEW, internal(type));
    } else {
      boolean cast = op == Op.CHECK_CAST;
      registers.load(cast ? to : from, OBJECT);
      registers.code.visitTypeInsn(cast ? Opcodes.CHECKCAST : Opcodes.INSTANCEOF, internal(type));
    }
    registers.store(to, op == Op.INSTANCE_OF ? INT : Registers.maskOf(type));
  }

  @Override
  public void visitFilledNewArrayStmt(Op op, int[] elements, String type) {
    arrays.createFrom(type, elements);
    offerResult(type);
  }

  @Override
  public void visitFillArrayDataStmt(Op op, int array, Object data) {
    arrays.fill(array, data);
  }

  @Override
  public void visitFieldStmt(Op op, int value, int object, Field field) {
    boolean isStatic = op.opcode >= Op.SGET.opcode;
    boolean put = op.opcode >= (isStatic ? Op.SPUT : Op.IPUT).opcode;
    int mask = Registers.maskOf(field.getType());
    if (!isStatic) {
      registers.load(object, OBJECT);
    }
    if (put) {
      registers.load(value, mask);
    }
    int opcode = (isStatic ? Opcodes.GETSTATIC : Opcodes.GETFIELD) + (put ? 1 : 0);
    registers.code.visitFieldInsn(
        opcode, internal(field.getOwner()), field.getName(), field.getType());
    if (!put) {
      registers.store(value, mask);
    }
  }

  @Override
  public void visitJumpStmt(Op op, int left, int right, DexLabel target) {
    int opcode = Opcodes.GOTO;
    if (op.opcode >= Op.IF_EQZ.opcode) {
      int test = op.opcode - Op.IF_EQZ.opcode;
      boolean numeric = registers.holds(left, INT);
      registers.load(left, numeric ? INT : OBJECT);
      opcode = (numeric ? Opcodes.IFEQ : Opcodes.IFNULL) + test;
    } else if (op.opcode >= Op.IF_EQ.opcode) {
      int test = op.opcode - Op.IF_EQ.opcode;
      boolean numeric = registers.holds(left, INT) && registers.holds(right, INT);
      registers.load(left, numeric ? INT : OBJECT);
      registers.load(right, numeric ? INT : OBJECT);
      opcode = (numeric ? Opcodes.IF_ICMPEQ : Opcodes.IF_ACMPEQ) + test;
    }
    registers.code.visitJumpInsn(opcode, jumps.apply(target));
  }

  @Override
  public void visitPackedSwitchStmt(Op op, int register, int first, DexLabel[] targets) {
    visitSparseSwitchStmt(
        op, register, IntStream.range(0, targets.length).map(i -> first + i).toArray(), targets);
  }

  @Override
  public void visitSparseSwitchStmt(Op op, int register, int[] cases, DexLabel[] targets) {
    Label otherwise = new Label();
    registers.load(register, INT);
    registers.code.visitLookupSwitchInsn(
        otherwise, cases, Stream.of(targets).map(jumps).toArray(Label[]::new));
    registers.code.visitLabel(otherwise);
  }

  @Override
  public void visitMethodStmt(Op op, int[] arguments, Method called) {
    int opcode =
        switch (op) {
          case INVOKE_STATIC, INVOKE_STATIC_RANGE -> Opcodes.INVOKESTATIC;
          case INVOKE_VIRTUAL, INVOKE_VIRTUAL_RANGE -> Opcodes.INVOKEVIRTUAL;
          case INVOKE_INTERFACE, INVOKE_INTERFACE_RANGE -> Opcodes.INVOKEINTERFACE;
          default -> Opcodes.INVOKESPECIAL;
        };
    String owner = internal(called.getOwner());
    if ((op == Op.INVOKE_SUPER || op == Op.INVOKE_SUPER_RANGE)
        && called.getOwner().equals(method.getOwner())
        && !classes.isInterface(owner)) {
      owner = classes.superclassOf(owner);
    }
    invoke(
        new MethodInsnNode(opcode, owner, called.getName(), called.getDesc()),
        arguments,
        called.getProto());
  }

  @Override
  public void visitMethodStmt(Op op, int[] arguments, Method called, Proto actual) {
    String owner = internal(called.getOwner());
    invoke(
        new MethodInsnNode(Opcodes.INVOKEVIRTUAL, owner, called.getName(), actual.getDesc()),
        arguments,
        actual);
  }

  @Override
  public void visitMethodStmt(Op op, int[] arguments, CallSite site) {
    throw new IllegalArgumentException("invoke-custom, which Android's build tools remove");
  }

  private void invoke(MethodInsnNode call, int[] arguments, Proto signature) {
    int next = 0;
    if (call.getOpcode() != Opcodes.INVOKESTATIC) {
      registers.load(arguments[next++], OBJECT);
    }
    for (String type : signature.getParameterTypes()) {
      int mask = Registers.maskOf(type);
      registers.load(arguments[next], mask);
      next += Registers.size(mask);
    }
    maxStack = Math.max(maxStack, next);
    call.accept(registers.code);
    offerResult(signature.getReturnType());
  }

  private void offerResult(String type) {
    result = Registers.maskOf(type);
    if (!resultIsTaken && !type.equals("V")) {
      registers.code.visitInsn(Registers.size(result) == 2 ? Opcodes.POP2 : Opcodes.POP);
    }
  }

  private void consume(int register, int mask, int opcode) {
    registers.load(register, mask);
    registers.code.visitInsn(opcode);
  }

  private static String internal(String descriptor) {
    return descriptor.charAt(0) == '[' ? descriptor : DexFiles.name(descriptor);
  }
}
