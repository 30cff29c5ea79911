package reenact.code;

import com.googlecode.d2j.Method;
import com.googlecode.d2j.node.DexClassNode;
import com.googlecode.d2j.node.DexMethodNode;
import com.googlecode.d2j.node.insn.DexStmtNode;
import com.googlecode.d2j.node.insn.MethodStmtNode;
import com.googlecode.d2j.node.insn.Stmt2RNode;
import com.googlecode.d2j.node.insn.TypeStmtNode;
import com.googlecode.d2j.reader.Op;
import java.util.HashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * R8 allocates a class and then calls the constructor of a superclass. dex2jar would allocate the
 * superclass, so both names travel through it joined as one, and are parted afterwards.
 */
final class InlinedConstructors {
  private static final String JOINT = "$$built$by$$";

  private InlinedConstructors() {}

  static void mark(DexClassNode type) {
    for (DexMethodNode method : type.methods == null ? List.<DexMethodNode>of() : type.methods) {
      if (method.codeNode != null) {
        mark(method.codeNode.stmts.listIterator());
      }
    }
  }

  private static void mark(ListIterator<DexStmtNode> code) {
    Map<Integer, String> unbuilt = new HashMap<>();
    while (code.hasNext()) {
      DexStmtNode statement = code.next();
      if (statement.op == Op.NEW_INSTANCE && statement instanceof TypeStmtNode allocation) {
        unbuilt.put(allocation.a, allocation.type);
      } else if (statement instanceof Stmt2RNode move && move.op.name().startsWith("MOVE_OBJECT")) {
        unbuilt.put(move.a, unbuilt.get(move.b));
      } else if (statement instanceof MethodStmtNode call
          && call.method.getName().equals("<init>")) {
        String allocated = unbuilt.remove(call.args[0]);
        String builder = call.method.getOwner();
        if (allocated != null && !allocated.equals(builder)) {
          String joined = "L" + DexFiles.name(allocated) + JOINT + DexFiles.name(builder) + ";";
          Method marked = new Method(joined, "<init>", call.method.getProto());
          code.set(new MethodStmtNode(call.op, call.args, marked));
        }
      }
    }
  }

  static void unmark(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof TypeInsnNode typed && typed.desc.contains(JOINT)) {
        typed.desc = typed.desc.substring(0, typed.desc.indexOf(JOINT));
      } else if (instruction instanceof MethodInsnNode call
          && call.getOpcode() == Opcodes.INVOKESPECIAL
          && call.owner.contains(JOINT)) {
        call.owner = call.owner.substring(call.owner.indexOf(JOINT) + JOINT.length());
      }
    }
  }
}
