package dev.arrayfuse.internal.cpu.bytecode;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.function.Consumer;

/// Defines classes that are unloaded when nothing uses them any more.
public final class HiddenClasses {
  private HiddenClasses() {}

  /// An instance of an interface whose one method, `run`, has that body.
  public static <T> T implement(
      Class<T> type, String name, MethodTypeDesc signature, Consumer<CodeBuilder> body) {
    byte[] bytes =
        ClassFile.of()
            .build(
                ClassDesc.of(HiddenClasses.class.getPackageName(), name),
                builder ->
                    builder
                        .withFlags(ClassFile.ACC_FINAL)
                        .withInterfaceSymbols(ClassDesc.of(type.getName()))
                        .withMethodBody(
                            INIT_NAME,
                            MTD_void,
                            0,
                            code ->
                                code.aload(0)
                                    .invokespecial(CD_Object, INIT_NAME, MTD_void)
                                    .return_())
                        .withMethodBody(
                            "run",
                            signature,
                            ClassFile.ACC_PUBLIC,
                            body.andThen(CodeBuilder::return_)));
    try {
      return type.cast(
          MethodHandles.lookup()
              .defineHiddenClass(bytes, true)
              .lookupClass()
              .getDeclaredConstructor()
              .newInstance());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The generated class " + name + " cannot be used", e);
    }
  }
}
