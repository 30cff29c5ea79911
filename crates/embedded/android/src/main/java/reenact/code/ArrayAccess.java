package reenact.code;

import static reenact.code.Registers.INT;
import static reenact.code.Registers.OBJECT;

import com.googlecode.d2j.reader.Op;
import java.lang.reflect.Array;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import reenact.hooks.ArrayData;

/** Dex's instructions for arrays. */
record ArrayAccess(Registers registers) {
  /** The primitive types in the order of the JVM's codes for new arrays. */
  private static final String PRIMITIVES = "ZCFDBSIJ";

  /** So many elements fit in a string constant, whatever their bits. */
  private static final int CHUNK = 5000;

  /** Replaces the length on the stack with a new array. */
  void create(String type) {
    if (type.length() == 2) {
      registers.code.visitIntInsn(
          Opcodes.NEWARRAY, Opcodes.T_BOOLEAN + PRIMITIVES.indexOf(type.charAt(1)));
    } else {
      registers.code.visitTypeInsn(
          Opcodes.ANEWARRAY, Type.getType(type.substring(1)).getInternalName());
    }
  }

  /** Leaves the array on the stack. */
  void createFrom(String type, int[] elements) {
    registers.push(INT, elements.length);
    create(type);
    for (int i = 0; i < elements.length; i++) {
      registers.code.visitInsn(Opcodes.DUP);
      registers.push(INT, i);
      registers.load(elements[i], Registers.maskOf(type.substring(1)));
      registers.code.visitInsn(Type.getType(type.substring(1)).getOpcode(Opcodes.IASTORE));
    }
  }

  void fill(int array, Object data) {
    for (int start = 0; start < Array.getLength(data); start += CHUNK) {
      registers.load(array, OBJECT);
      registers.push(INT, start);
      registers.code.visitLdcInsn(
          ArrayData.encode(data, start, Math.min(start + CHUNK, Array.getLength(data))));
      registers.code.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          Type.getInternalName(ArrayData.class),
          "fill",
          "(Ljava/lang/Object;ILjava/lang/String;)V",
          false);
    }
  }

  void access(Op op, int value, int array, int index) {
    boolean put = op.opcode >= Op.APUT.opcode;
    Op get = put ? Op.OPS[op.opcode - Op.APUT.opcode + Op.AGET.opcode] : op;
    int whole = get == Op.AGET_WIDE ? Registers.LONG : INT;
    int fraction = whole << 2;
    boolean isNull = registers.held[array] < 0;
    int mask =
        switch (get) {
          case AGET_OBJECT -> Registers.elementOf(registers.held[array]);
          case AGET, AGET_WIDE ->
              registers.holds(array, Registers.OF_WHOLE_NUMBERS) ? whole : fraction;
          default -> INT;
        };
    int load =
        switch (get) {
          case AGET_BOOLEAN, AGET_BYTE -> Opcodes.BALOAD;
          case AGET_CHAR -> Opcodes.CALOAD;
          case AGET_SHORT -> Opcodes.SALOAD;
          default -> Opcodes.IALOAD + Registers.offset(mask);
        };
    registers.load(array, OBJECT);
    if (isNull) {
      // This can only throw, unless a later pass finds another way here; until then it gives
      // anything.
      registers.code.visitInsn(Opcodes.ATHROW);
      if (!put) {
        registers.held[value] = get == Op.AGET_OBJECT ? Registers.NULL : whole | fraction;
      }
      return;
    }
    registers.load(index, INT);
    if (put) {
      registers.load(value, mask);
      registers.code.visitInsn(load + Opcodes.IASTORE - Opcodes.IALOAD);
    } else {
      registers.code.visitInsn(load);
      registers.store(value, mask);
    }
  }
}
