<#-- The element-wise SIMD loops, one class for each lane. An operation that is not listed for a lane runs as a
     scalar loop: the Vector API has no instructions for it on AVX2, and its emulation is far slower. -->
<@pp.dropOutputFile/>
<#include "Calls.ftl">
<#list ["int", "long", "float", "double"] as type>
<#assign Type = type?cap_first, V = Type + "Vector", integer = (type == "int" || type == "long")>
<#assign Box = (type == "int")?then("Integer", Type), bytes = (type == "int" || type == "float")?then(4, 8)>
<#assign decoded = {"int": "(int) bits", "long": "bits", 
    "float": "Float.intBitsToFloat((int) bits)", "double": "Double.longBitsToDouble(bits)"}[type]>
<#assign unary = {"NEG": "x.neg()", "ABS": (type == "long")?then("x.max(x.neg())", "x.abs()")}
    + integer?then({"NOT": "x.not()"}, {"SQRT": "x.sqrt()"})>
<#assign binary = {"ADD": "x.add(y)", "SUB": "x.sub(y)", "MUL": "x.mul(y)"} + integer?then(
    {"MIN": "x.min(y)", "MAX": "x.max(y)", "AND": "x.and(y)", "OR": "x.or(y)", "XOR": "x.lanewise(XOR, y)",
     "SHL": "x.lanewise(LSHL, y)", "SHR": "x.lanewise(ASHR, y)", "USHR": "x.lanewise(LSHR, y)"},
    {"DIV": "x.div(y)"})>
<#assign tests = {"EQ": "x.compare(EQ, y)", "LT": "x.compare(LT, y)", "LE": "x.compare(LE, y)"} + integer?then(
    {"ADD_OVERFLOWS": "x.add(y).lanewise(XOR, x).and(x.add(y).lanewise(XOR, y)).compare(LT, 0)",
     "SUB_OVERFLOWS": "x.lanewise(XOR, y).and(x.sub(y).lanewise(XOR, x)).compare(LT, 0)"}, {})>
<#assign conversions = {
    "int": {"TO_I64": "long", "TO_F32": "float", "TO_F64": "double"}, "long": {"TO_I32": "int"},
    "float": {"TO_F64": "double"}, "double": {"TO_F32": "float"}}[type]>
<#-- An operand is loaded in the loop or, if its bit of `uniform` is set, broadcast before it. -->
<#macro uniformOperand name from bit uniform><#if (uniform / bit)?floor % 2 == 1>
    ${V} ${name} = ${broadcast("decode(${from})")};
</#if></#macro>
<#macro denseOperand name from bit uniform><#if (uniform / bit)?floor % 2 == 0>
      ${V} ${name} = ${load(from, "i")};
</#if></#macro>
<#macro method name uniform>
  private static void ${name?lower_case}${uniform}(long out, long a, long b, long c, int count) {
<#nested>
  }

</#macro>
<#macro choose name patterns>
      case ${name} -> switch (uniform) {
<#list patterns as uniform>
        case ${uniform} -> ${Type}Operations::${name?lower_case}${uniform};
</#list>
        default -> null;
      };
</#macro>
<@pp.changeOutputFile name="${Type}Operations.java"/>
package dev.arrayfuse.internal.cpu.simd;

import static jdk.incubator.vector.VectorOperators.*;

import dev.arrayfuse.internal.cpu.primitive.Elementwise;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.columnar.memory.Native;
import javax.annotation.processing.Generated;
import jdk.incubator.vector.*;
import org.jspecify.annotations.Nullable;

@Generated("Operations.ftl")
final class ${Type}Operations {
  static final VectorSpecies<${Box}> SPECIES = VectorSpecies.of(${type}.class, VectorShapes.SHAPE);
  static final int LANES = SPECIES.length();
<#if bytes == 4>
  static final VectorSpecies<${Box}> HALF = VectorSpecies.of(${type}.class, VectorShapes.HALF_SHAPE);
</#if>
<#if integer>
  static final ${V} LANE_BITS = ${broadcast("1")}.lanewise(LSHL, ${V}.zero(SPECIES).addIndex(1));
</#if>

  private ${Type}Operations() {}

  static @Nullable Elementwise find(Op op, int uniform) {
    return switch (op) {
<#list unary?keys + conversions?keys as name><@choose name, [0]/></#list>
<#list binary?keys + tests?keys as name><@choose name, [0, 1, 2]/></#list>
<#if integer><@choose "SELECT", [0, 2, 4, 6]/></#if>
      default -> null;
    };
  }

  static long offset(long address, int position) {
    return Native.bounded(address) + position * ${bytes}L;
  }

  static ${type} decode(long bits) {
    return ${decoded};
  }

<#if integer>
  /// The bits from that position on, at least a vector's worth.
  static int bits(long mask, int position) {
    return Native.getShort(Native.bounded(mask) + (position >>> 3)) >> (LANES < 8 ? position & 7 : 0);
  }

<#list [0, 2, 4, 6] as uniform><@method "SELECT" uniform>
<@uniformOperand "x" "b" 2 uniform/><@uniformOperand "y" "c" 4 uniform/>
    for (int i = 0; i < Tile.position(count); i += LANES) {
<@denseOperand "x" "b" 2 uniform/><@denseOperand "y" "c" 4 uniform/>
      y.blend(x, ${mask("bits(a, i)")}).${into("out", "i")};
    }
</@method></#list>
</#if>
<#list unary as name, expression><@method name 0>
    for (int i = 0; i < Tile.position(count); i += LANES) {
      ${V} x = ${load("a", "i")};
      ${expression}.${into("out", "i")};
    }
</@method></#list>
<#list binary as name, expression><#list 0..2 as uniform><@method name uniform>
<@uniformOperand "x" "a" 1 uniform/>
<#if uniform == 2 && name?contains("SH")>
    ${type} y = decode(b);
<#else><@uniformOperand "y" "b" 2 uniform/></#if>
    for (int i = 0; i < Tile.position(count); i += LANES) {
<@denseOperand "x" "a" 1 uniform/><@denseOperand "y" "b" 2 uniform/>
      ${expression}.${into("out", "i")};
    }
</@method></#list></#list>
<#list tests as name, expression><#list 0..2 as uniform><@method name uniform>
<@uniformOperand "x" "a" 1 uniform/><@uniformOperand "y" "b" 2 uniform/>
    for (int base = 0; base < Tile.position(count); base += Short.SIZE) {
      long word = 0;
      for (int lane = 0; lane < Short.SIZE; lane += LANES) {
        int i = base + lane;
<@denseOperand "x" "a" 1 uniform/><@denseOperand "y" "b" 2 uniform/>
        word |= ${expression}.toLong() << lane;
      }
      Native.putShort(Native.bounded(out) + (base >>> 3), (short) word);
    }
</@method></#list></#list>
<#list conversions as name, target>
<#assign Target = target?cap_first, targetBytes = (target == "int" || target == "float")?then(4, 8)>
<@method name 0>
    for (int i = 0; i < Tile.position(count); i += ${(targetBytes > bytes)?then("LANES / 2", "LANES")}) {
      ${V}.fromMemorySegment(${(targetBytes > bytes)?then("HALF", "SPECIES")}, Native.ALL, offset(a, i), VectorShapes.ORDER)
          .convertShape(${Type[0]}2${Target[0]}, ${Target}Operations.${(targetBytes < bytes)?then("HALF", "SPECIES")}, 0)
          .intoMemorySegment(Native.ALL, ${Target}Operations.offset(out, i), VectorShapes.ORDER);
    }
</@method></#list>
}
</#list>
