package reenact.link;

import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;

/** The changes to the JDK's own classes that put an app in the phone's time, disk and network. */
final class JdkPatch extends MethodVisitor {
  private static final String DISK = "reenact/hooks/Disk";
  private static final String STRING_TO_STRING = "(Ljava/lang/String;)Ljava/lang/String;";

  /** How the methods of {@code File} that reach the disk begin. The others only handle the name. */
  private static final List<String> FILE_ACCESS =
      List.of(
          "can",
          "create",
          "delete",
          "exists",
          "getFreeSpace",
          "getTotalSpace",
          "getUsableSpace",
          "isDirectory",
          "isFile",
          "lastModified",
          "length",
          "mkdir",
          "normalizedList",
          "renameTo",
          "set");

  private final String owner;
  private final String method;
  private final String descriptor;
  private boolean afterFileSystem;

  private JdkPatch(MethodVisitor next, String owner, String method, String descriptor) {
    super(Opcodes.ASM9, next);
    this.owner = owner;
    this.method = method;
    this.descriptor = descriptor;
  }

  static byte[] apply(byte[] code) {
    ClassReader reader = new ClassReader(code);
    ClassWriter writer = new ClassWriter(reader, 0);
    String owner = reader.getClassName();
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
            return concerns(owner, name) ? new JdkPatch(next, owner, name, descriptor) : next;
          }
        },
        0);
    return writer.toByteArray();
  }

  private static boolean concerns(String owner, String method) {
    return switch (owner) {
      case "java/lang/Thread" -> List.of("join", "run", "start").contains(method);
      case "jdk/internal/loader/BuiltinClassLoader" -> method.equals("defineClass");
      default -> true;
    };
  }

  @Override
  public void visitCode() {
    super.visitCode();
    boolean takesPath = descriptor.startsWith("(Ljava/lang/String;");
    if (owner.startsWith("java/io/") && method.equals("open") && takesPath) {
      mv.visitVarInsn(Opcodes.ALOAD, 1);
      hook(DISK, "host", STRING_TO_STRING);
      mv.visitVarInsn(Opcodes.ASTORE, 1);
    } else if (owner.endsWith("Thread") && method.equals("run")) {
      hook(Redirects.THREADS, "begin", "()V");
    } else if (owner.equals("java/lang/Thread") && method.equals("start")) {
      hook(Redirects.THREADS, "checkRoom", "()V");
    } else if (owner.endsWith("/Field") && descriptor.startsWith("(Ljava/lang/Object;")) {
      if (method.startsWith("get") || method.startsWith("set")) {
        mv.visitVarInsn(Opcodes.ALOAD, 0);
        hook("reenact/hooks/Initialisation", "reflect", "(Ljava/lang/reflect/Field;)V");
      }
    } else if (method.equals("getAllByName") && takesPath) {
      mv.visitVarInsn(Opcodes.ALOAD, 0);
      hook(Redirects.KERNEL, "resolve", "(Ljava/lang/String;)V");
    } else if (method.equals("connect") && descriptor.equals("(Ljava/net/SocketAddress;I)V")) {
      mv.visitVarInsn(Opcodes.ALOAD, 1);
      mv.visitVarInsn(Opcodes.ILOAD, 2);
      hook(Redirects.KERNEL, "connect", "(Ljava/lang/Object;I)V");
    }
  }

  @Override
  public void visitFieldInsn(int opcode, String from, String name, String type) {
    super.visitFieldInsn(opcode, from, name, type);
    afterFileSystem =
        type.equals("Ljava/io/FileSystem;") && opcode == Opcodes.GETSTATIC && reachesDisk(method);
  }

  /** Maps each file that {@code File} hands to its file system. */
  @Override
  public void visitVarInsn(int opcode, int variable) {
    super.visitVarInsn(opcode, variable);
    boolean listing = method.equals("normalizedList");
    if (afterFileSystem && opcode == Opcodes.ALOAD && (variable == 0 || !listing)) {
      String hook = listing ? "hostToList" : "host";
      hook(DISK, hook, "(Ljava/io/File;)Ljava/io/File;");
    }
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode == Opcodes.ARETURN && method.equals("getByteArrayForSysCalls")) {
      hook(DISK, "host", "([B)[B");
    }
    super.visitInsn(opcode);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String to, String name, String type, boolean isInterface) {
    afterFileSystem = false;
    boolean parking = to.equals("jdk/internal/misc/Unsafe") && owner.endsWith("/LockSupport");
    if (parking && name.equals("park")) {
      hook(Redirects.THREADS, method.equals("parkUntil") ? "parkUntil" : "park", "(J)J");
    } else if (parking && name.equals("unpark")) {
      hook(Redirects.THREADS, "unpark", "(Ljava/lang/Thread;)Ljava/lang/Thread;");
    } else if (name.equals("newThread") && owner.endsWith("$Worker")) {
      hook(Redirects.THREADS, name, "(L" + to + ";" + type.substring(1));
      return;
    } else if (name.equals("getBytes") && to.equals("jdk/internal/loader/Resource")) {
      mv.visitInsn(Opcodes.DUP);
      mv.visitMethodInsn(opcode, to, "getCodeSourceURL", "()Ljava/net/URL;", false);
      mv.visitInsn(Opcodes.SWAP);
      mv.visitMethodInsn(opcode, to, name, type, false);
      hook("reenact/hooks/Loading", "read", "(Ljava/net/URL;[B)[B");
      return;
    }
    MethodInsnNode call = new MethodInsnNode(opcode, to, name, type, isInterface);
    Redirects.time(call);
    call.accept(mv);
  }

  @Override
  public void visitMaxs(int stack, int locals) {
    super.visitMaxs(Math.max(stack, 2), locals);
  }

  private void hook(String hooks, String name, String type) {
    mv.visitMethodInsn(Opcodes.INVOKESTATIC, hooks, name, type, false);
  }

  private static boolean reachesDisk(String method) {
    for (String start : FILE_ACCESS) {
      if (method.startsWith(start)) {
        return true;
      }
    }
    return false;
  }
}
