package dev.arrayfuse.internal.cpu.bytecode;

import dev.arrayfuse.internal.hof.ir.Lane;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Collections;

/// Spells what scalar and vector code both do with the operand stack.
public final class StackCode {
  private static final ClassDesc MATH = ClassDesc.of(Math.class.getName());

  private StackCode() {}

  /// Takes the top of the stack, and returns the new variable that holds it.
  public static int pop(CodeBuilder code, TypeKind kind) {
    int variable = code.allocateLocal(kind);
    code.storeLocal(kind, variable);
    return variable;
  }

  /// Calls the method of [Math] whose operands and result all have that lane.
  public static void math(CodeBuilder code, String method, Lane lane, int operands) {
    ClassDesc type = MemoryCode.kind(lane).upperBound();
    code.invokestatic(MATH, method, MethodTypeDesc.of(type, Collections.nCopies(operands, type)));
  }
}
