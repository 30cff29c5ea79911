package reenact.code;

import com.googlecode.d2j.DexLabel;
import com.googlecode.d2j.node.DexCodeNode;
import com.googlecode.d2j.node.DexDebugNode.DexDebugOpNode;
import com.googlecode.d2j.node.DexMethodNode;
import com.googlecode.d2j.node.TryCatchNode;
import com.googlecode.d2j.node.insn.DexLabelStmtNode;
import com.googlecode.d2j.node.insn.DexStmtNode;
import com.googlecode.d2j.reader.Op;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Translates a method instruction by instruction, several times faster than dex2jar's optimising
 * route, and keeping R8's unusual constructor calls as they are. The same pass is run until it
 * knows what each register holds at each label, and then once more to write the code.
 */
final class MethodBody {
  private static final MethodVisitor NOWHERE = new MethodVisitor(Opcodes.ASM9) {};

  /** A label of the dex code. */
  private static final class Place {
    final Label label = new Label();

    /** Where an exception arrives, if the handler here does not take it off the stack. */
    Label discard;

    /** What every way here has in the registers; null while none is known. */
    int[] held;

    int index;
    int line;
  }

  private final DexCodeNode source;
  private final List<DexStmtNode> statements;
  private final Classes classes;
  private final Registers registers;
  private final Instructions instructions;
  private final Map<DexLabel, Place> places = new IdentityHashMap<>();
  private final List<TryCatchNode> guards;
  private final int[] parameters;
  private boolean learned;
  private int position;

  MethodBody(DexMethodNode method, Classes classes) {
    this.source = method.codeNode;
    this.statements = source.stmts;
    this.classes = classes;
    this.guards = source.tryStmts == null ? List.of() : source.tryStmts;
    this.registers = new Registers(source.totalRegister);
    this.instructions = new Instructions(method.method, registers, classes, this::jumpTo);
    declareParameters(method);
    this.parameters = registers.held;
    for (int i = 0; i < statements.size(); i++) {
      if (statements.get(i) instanceof DexLabelStmtNode label) {
        place(label.label).index = i;
      }
    }
    if (source.debugNode != null) {
      for (DexDebugOpNode note : source.debugNode.debugNodes) {
        if (note instanceof DexDebugOpNode.LineNumber number) {
          place(number.label).line = number.line;
        }
      }
    }
  }

  private void declareParameters(DexMethodNode method) {
    List<String> types = new ArrayList<>(List.of(method.method.getParameterTypes()));
    if ((method.access & Opcodes.ACC_STATIC) == 0) {
      types.add(0, method.method.getOwner());
    }
    int register = source.totalRegister;
    for (String type : types) {
      register -= Registers.size(Registers.maskOf(type));
    }
    for (String type : types) {
      registers.declareParameter(register, type);
      register += Registers.size(Registers.maskOf(type));
    }
  }

  void writeTo(MethodVisitor code) {
    int locals;
    do {
      learned = false;
      locals = registers.localCount();
      pass(NOWHERE);
    } while (learned || locals != registers.localCount());

    registers.code = code;
    if (!guards.isEmpty()) {
      declareHandlers(code);
      registers.clearLocals();
    }
    pass(code);
    for (TryCatchNode guard : guards) {
      for (DexLabel handler : guard.handler) {
        writeDiscard(place(handler), code);
      }
    }
    // A label at the very end needs an instruction to stand at.
    code.visitInsn(Opcodes.ACONST_NULL);
    code.visitInsn(Opcodes.ATHROW);
    code.visitMaxs(instructions.maxStack(), registers.localCount());
  }

  private void pass(MethodVisitor code) {
    registers.code = code;
    registers.held = parameters.clone();
    for (int i = 0; i < statements.size(); i++) {
      position = i;
      DexStmtNode statement = statements.get(i);
      if (statement instanceof DexLabelStmtNode label) {
        arriveAt(place(label.label), code);
      } else if (registers.held != null) {
        if (statement.op.canThrow()) {
          reachHandlers(i);
        }
        Op next = nextOperation(i);
        instructions.resultIsTaken =
            next == Op.MOVE_RESULT || next == Op.MOVE_RESULT_WIDE || next == Op.MOVE_RESULT_OBJECT;
        statement.accept(instructions);
        registers.held = statement.op.canContinue() ? registers.held : null;
      }
    }
  }

  private void arriveAt(Place place, MethodVisitor code) {
    if (registers.held != null) {
      merge(place);
    }
    registers.held = place.held == null ? null : place.held.clone();
    code.visitLabel(place.label);
    if (place.line > 0) {
      code.visitLineNumber(place.line, place.label);
    }
  }

  private Label jumpTo(DexLabel target) {
    Place place = place(target);
    // What is learned of a label further on is used in this very pass.
    learned |= merge(place) && place.index < position;
    return place.label;
  }

  /** Returns whether the place changed. */
  private boolean merge(Place place) {
    if (place.held == null) {
      place.held = registers.held.clone();
      return true;
    }
    boolean changed = false;
    for (int i = 0; i < place.held.length; i++) {
      changed |= (place.held[i] & ~registers.held[i]) != 0;
      place.held[i] &= registers.held[i];
    }
    return changed;
  }

  private void reachHandlers(int index) {
    for (TryCatchNode guard : guards) {
      if (place(guard.start).index < index && index < place(guard.end).index) {
        for (DexLabel handler : guard.handler) {
          jumpTo(handler);
        }
      }
    }
  }

  /** ART passes over a handler whose exception this Android lacks; the JVM would fail on it. */
  private void declareHandlers(MethodVisitor code) {
    for (TryCatchNode guard : guards) {
      for (int i = 0; i < guard.handler.length; i++) {
        Place handler = place(guard.handler[i]);
        String type = guard.type[i] == null ? null : DexFiles.name(guard.type[i]);
        if (handler.held == null || type != null && !classes.exists(type)) {
          continue;
        }
        if (handler.discard == null && nextOperation(handler.index) != Op.MOVE_EXCEPTION) {
          handler.discard = new Label();
        }
        Label entry = handler.discard == null ? handler.label : handler.discard;
        code.visitTryCatchBlock(place(guard.start).label, place(guard.end).label, entry, type);
      }
    }
  }

  private static void writeDiscard(Place handler, MethodVisitor code) {
    if (handler.discard != null) {
      code.visitLabel(handler.discard);
      code.visitInsn(Opcodes.POP);
      code.visitJumpInsn(Opcodes.GOTO, handler.label);
      handler.discard = null;
    }
  }

  private Op nextOperation(int index) {
    for (int i = index + 1; i < statements.size(); i++) {
      if (!(statements.get(i) instanceof DexLabelStmtNode)) {
        return statements.get(i).op;
      }
    }
    return null;
  }

  private Place place(DexLabel label) {
    Place place = places.get(label);
    if (place == null) {
      place = new Place();
      places.put(label, place);
    }
    return place;
  }
}
