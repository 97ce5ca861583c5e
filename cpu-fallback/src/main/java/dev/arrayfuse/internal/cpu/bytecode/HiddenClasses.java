package dev.arrayfuse.internal.cpu.bytecode;

import dev.arrayfuse.internal.hof.ir.Lane;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/// Defines classes that are unloaded when nothing uses them any more.
public final class HiddenClasses {
  private static final Type OBJECT = Code.type(Lane.REF);

  private HiddenClasses() {}

  /// An instance of an interface whose one method, `run`, has that body. The parameters are its
  /// variables from 1 on.
  public static <T> T implement(Class<T> type, String name, Consumer<Code> body) {
    return implement(type, name, List.of(), body);
  }

  /// The same, with an object that [Code#classData] gives as a constant.
  public static <T> T implement(Class<T> type, String name, Object data, Consumer<Code> body) {
    // A variable keeps one type, so ASM loads no class to compute the frames.
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    writer.visit(
        Opcodes.V21,
        Opcodes.ACC_FINAL,
        HiddenClasses.class.getPackageName().replace('.', '/') + "/" + name,
        null,
        OBJECT.getInternalName(),
        new String[] {Type.getInternalName(type)});
    addMethod(
        writer,
        "<init>",
        "()V",
        code -> code.aload(0).call(Opcodes.INVOKESPECIAL, OBJECT, "<init>", Type.VOID_TYPE));
    addMethod(writer, "run", Type.getMethodDescriptor(type.getMethods()[0]), body);
    try {
      return type.cast(
          MethodHandles.lookup()
              .defineHiddenClassWithClassData(writer.toByteArray(), data, true)
              .lookupClass()
              .getDeclaredConstructor()
              .newInstance());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The generated class " + name + " cannot be used", e);
    }
  }

  private static void addMethod(
      ClassWriter writer, String name, String descriptor, Consumer<Code> body) {
    MethodVisitor method = writer.visitMethod(Opcodes.ACC_PUBLIC, name, descriptor, null, null);
    body.accept(new Code(method, Type.getArgumentsAndReturnSizes(descriptor) >> 2));
    method.visitInsn(Opcodes.RETURN);
    method.visitMaxs(0, 0);
  }
}
