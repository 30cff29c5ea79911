package reenact.code;

import com.googlecode.d2j.node.DexClassNode;
import com.googlecode.d2j.node.DexFieldNode;
import com.googlecode.d2j.node.DexMethodNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/**
 * What the code that uses a class of the app depends on.
 *
 * @param staticFields each as its name and descriptor
 * @param hasState it has an initialiser or a static variable, so a process must start it anew
 */
record Shape(
    boolean isInterface,
    String superclass,
    List<String> interfaces,
    Set<String> staticFields,
    boolean hasState,
    boolean declaresSleep) {

  static Shape of(DexClassNode type) {
    Set<String> staticFields = new HashSet<>();
    boolean hasState = false;
    // Resource ids are constants, even where the build leaves them variable.
    boolean holdsIds = type.className.contains("/R$");
    for (DexFieldNode field : type.fields == null ? List.<DexFieldNode>of() : type.fields) {
      if ((field.access & Opcodes.ACC_STATIC) != 0) {
        staticFields.add(field.field.getName() + field.field.getType());
        hasState |= (field.access & Opcodes.ACC_FINAL) == 0 && !(holdsIds && field.cst != null);
      }
    }
    boolean declaresSleep = false;
    for (DexMethodNode method : type.methods == null ? List.<DexMethodNode>of() : type.methods) {
      hasState |= method.method.getName().equals("<clinit>");
      declaresSleep |= method.method.getName().equals("sleep");
    }
    List<String> interfaces = new ArrayList<>();
    for (String descriptor : type.interfaceNames == null ? new String[0] : type.interfaceNames) {
      interfaces.add(DexFiles.name(descriptor));
    }
    return new Shape(
        (type.access & Opcodes.ACC_INTERFACE) != 0,
        type.superClass == null ? "" : DexFiles.name(type.superClass),
        List.copyOf(interfaces),
        Set.copyOf(staticFields),
        hasState,
        declaresSleep);
  }
}
