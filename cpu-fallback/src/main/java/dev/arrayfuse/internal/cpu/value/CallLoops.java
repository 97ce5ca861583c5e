package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.cpu.bytecode.HiddenClasses;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.TextList;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Routine;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/// The [CallLoop]s of one program, which all its threads share.
public final class CallLoops {
  private static final int SITE = 1;
  private static final int OPERANDS = 2;
  private static final int SIZE = 3;
  private static final Type OPERAND = Type.getType(CallOperand.class);
  private static final Type INVOKE = Type.getType(Invoke.class);

  private final Map<Routine, CallLoop> loops = new ConcurrentHashMap<>();

  public CallLoop of(Routine routine) {
    return loops.computeIfAbsent(routine, CallLoops::generate);
  }

  /// ```java
  /// for (int i = 0; i < size; i++) {
  ///   if (site.moveTo(i)) {
  ///     site.putText(ROUTINE.invokeExact(operands[0].text(i), operands[1].getInt(i), site));
  ///   }
  /// }
  /// ```
  private static CallLoop generate(Routine routine) {
    List<Class<?>> parameters = routine.parameters();
    MethodHandle method = routine.method();
    if (method.type().parameterCount() == parameters.size()) {
      method = MethodHandles.dropArguments(method, parameters.size(), Outcome.class);
    }
    Class<?> result = method.type().returnType();
    MethodType erased =
        MethodType.methodType(
            carrier(result),
            method.type().parameterList().stream().<Class<?>>map(CallLoops::carrier).toList());
    return HiddenClasses.implement(
        CallLoop.class,
        "Calls",
        MethodHandles.explicitCastArguments(method, erased),
        code -> {
          int[] operands =
              IntStream.range(0, parameters.size())
                  .map(i -> code.aload(OPERANDS).constant(i).op(Opcodes.AALOAD).pop(Lane.REF))
                  .toArray();
          code.repeat(
              SIZE,
              position ->
                  code.aload(SITE)
                      .iload(position)
                      .callVirtual(INVOKE, "moveTo", Type.BOOLEAN_TYPE, Type.INT_TYPE)
                      .unless(
                          Opcodes.IFEQ,
                          () -> {
                            code.aload(SITE).classData(MethodHandle.class);
                            for (int i = 0; i < operands.length; i++) {
                              code.aload(operands[i])
                                  .iload(position)
                                  .callVirtual(
                                      OPERAND,
                                      "get" + form(parameters.get(i)),
                                      Type.getType(erased.parameterType(i)),
                                      Type.INT_TYPE);
                            }
                            Type type = Type.getType(erased.toMethodDescriptorString());
                            code.aload(SITE)
                                .callVirtual(
                                    Type.getType(MethodHandle.class),
                                    "invokeExact",
                                    type.getReturnType(),
                                    type.getArgumentTypes());
                            code.callVirtual(
                                INVOKE,
                                "put"
                                    + form(
                                        TextView.class.isAssignableFrom(result)
                                            ? TextView.class
                                            : result),
                                Type.VOID_TYPE,
                                type.getReturnType());
                          }));
        });
  }

  private static Class<?> carrier(Class<?> type) {
    return !type.isPrimitive()
        ? Object.class
        : type == byte.class || type == short.class ? int.class : type;
  }

  /// How the methods of [CallOperand] and [Invoke] for that type end.
  private static String form(Class<?> type) {
    if (type == TextView.class || type == TextList.class || type == TextView[].class) {
      return type.getSimpleName().replace("[]", "s");
    }
    String name = carrier(type).getSimpleName();
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }
}
