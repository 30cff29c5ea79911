package reenact.code;

import static reenact.code.Registers.DOUBLE;
import static reenact.code.Registers.FLOAT;
import static reenact.code.Registers.INT;
import static reenact.code.Registers.LONG;

import com.googlecode.d2j.reader.Op;
import org.objectweb.asm.Opcodes;

/** Dex's arithmetic, which its numbering arranges in regular runs. */
record Arithmetic(Registers registers) {
  private static final int[] OPERATORS = {
    Opcodes.IADD,
    Opcodes.ISUB,
    Opcodes.IMUL,
    Opcodes.IDIV,
    Opcodes.IREM,
    Opcodes.IAND,
    Opcodes.IOR,
    Opcodes.IXOR,
    Opcodes.ISHL,
    Opcodes.ISHR,
    Opcodes.IUSHR
  };

  private static final int FIRST_SHIFT = 8;
  private static final int FRACTION_OPERATORS = 5;

  /** What each conversion gives, in the order that dex and the JVM share. */
  private static final int[] CONVERTED = {
    LONG, FLOAT, DOUBLE, INT, FLOAT, DOUBLE, INT, LONG, DOUBLE, INT, LONG, FLOAT, INT, INT, INT
  };

  void unary(Op op, int to, int from) {
    int conversion = op.opcode - Op.INT_TO_LONG.opcode;
    if (conversion >= 0) {
      registers.load(from, 1 << conversion / 3 % 4);
      finish(Opcodes.I2L + conversion, to, CONVERTED[conversion]);
      return;
    }
    int kind =
        switch (op) {
          case NEG_INT, NOT_INT -> INT;
          case NEG_LONG, NOT_LONG -> LONG;
          case NEG_FLOAT -> FLOAT;
          default -> DOUBLE;
        };
    registers.load(from, kind);
    boolean not = op == Op.NOT_INT || op == Op.NOT_LONG;
    if (not) {
      registers.push(kind, -1);
    }
    finish((not ? Opcodes.IXOR : Opcodes.INEG) + Registers.offset(kind), to, kind);
  }

  /** The operation is counted from the first of its run: ints, longs, floats, doubles. */
  void binary(int operation, int to, int left, int right) {
    int fraction = operation - 2 * OPERATORS.length;
    int kind =
        fraction < 0 ? INT << operation / OPERATORS.length : FLOAT << fraction / FRACTION_OPERATORS;
    int operator = fraction < 0 ? operation % OPERATORS.length : fraction % FRACTION_OPERATORS;
    registers.load(left, kind);
    registers.load(right, operator >= FIRST_SHIFT ? INT : kind);
    finish(OPERATORS[operator] + Registers.offset(kind), to, kind);
  }

  void withLiteral(Op op, int to, int from, int literal) {
    Op first = op.opcode < Op.ADD_INT_LIT8.opcode ? Op.ADD_INT_LIT16 : Op.ADD_INT_LIT8;
    int operator = OPERATORS[op.opcode - first.opcode];
    registers.load(from, INT);
    registers.push(INT, literal);
    if (operator == Opcodes.ISUB) {
      // The only subtraction with a literal is the reversed one.
      registers.code.visitInsn(Opcodes.SWAP);
    }
    finish(operator, to, INT);
  }

  void compare(Op op, int to, int left, int right) {
    int order = op.opcode - Op.CMPL_FLOAT.opcode;
    int kind = op == Op.CMP_LONG ? LONG : FLOAT << order / 2;
    registers.load(left, kind);
    registers.load(right, kind);
    finish(op == Op.CMP_LONG ? Opcodes.LCMP : Opcodes.FCMPL + order, to, INT);
  }

  private void finish(int opcode, int to, int kind) {
    registers.code.visitInsn(opcode);
    registers.store(to, kind);
  }
}
