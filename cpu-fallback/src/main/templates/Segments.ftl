<#-- The SIMD loops that move or combine a tile's segments, one class for each width. -->
<@pp.dropOutputFile/>
<#include "Calls.ftl">
<#list ["int", "long"] as type>
<#assign Type = type?cap_first, V = Type + "Vector", Box = (type == "int")?then("Integer", "Long")>
<#assign reductions = {"SUM": ["ADD", "0"], "MIN": ["MIN", Box + ".MAX_VALUE"], "MAX": ["MAX", Box + ".MIN_VALUE"],
    "AND": ["AND", "-1"], "OR": ["OR", "0"], "XOR": ["XOR", "0"]}>
<#assign symbols = {"ADD": "+", "AND": "&", "OR": "|", "XOR": "^"}>
<#-- Combines a segment's vectors into `lanes`. The last one is cut to the segment's end. -->
<#macro combine lanes operator identity value="x">
      ${V} ${lanes} = ${broadcast(identity)};
      for (int i = begin; i < last; i += LANES) {
        ${V} x = ${load("values", "i")};
        ${lanes} = ${lanes}.lanewise(${operator}, ${value});
      }
      {
        ${V} x = ${before("end - last", load("values", "last"), broadcast(identity))};
        ${lanes} = ${lanes}.lanewise(${operator}, ${value});
      }
</#macro>
<#macro eachSegment>
    for (int segment = 0; segment < tile.segments; segment++) {
      int begin = Tile.position(tile.begin[segment]);
      int end = Tile.position(tile.begin[segment + 1]);
<#nested>
    }
</#macro>
<#macro eachTotal total>
<@eachSegment>
      int last = Tile.position(begin + ((end - begin - 1) & -LANES));
      long cell = ${total}Operations.offset(accumulators, Tile.position(tile.parent[segment]));
<#nested>
</@eachSegment>
</#macro>
<@pp.changeOutputFile name="${Type}Segments.java"/>
package dev.arrayfuse.internal.cpu.simd;

import static dev.arrayfuse.internal.cpu.simd.${Type}Operations.*;
import static jdk.incubator.vector.VectorOperators.*;

import dev.arrayfuse.internal.cpu.primitive.Range;
import dev.arrayfuse.internal.cpu.primitive.Reducer;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.columnar.memory.Native;
import javax.annotation.processing.Generated;
import jdk.incubator.vector.*;
import org.jspecify.annotations.Nullable;

@Generated("Segments.ftl")
final class ${Type}Segments {
  private static final ${V} INDEXES = ${V}.zero(SPECIES).addIndex(1);

  private ${Type}Segments() {}

  static @Nullable Reducer reducer(Reduction reduction) {
    return switch (reduction) {
<#list reductions?keys as name>
      case ${name} -> ${Type}Segments::${name?lower_case};
</#list>
      default -> null;
    };
  }

<#-- AVX2 cannot take the least or greatest of a vector's longs, so those go lane by lane. -->
<#macro across result lanes operator>
<#if Type == "Long" && (operator == "MIN" || operator == "MAX")>
<#list 0..7 as lane>
      ${result} = LANES > ${lane} ? Math.${operator?lower_case}(${result}, ${lanes}.lane(${lane})) : ${result};
</#list>
<#elseif operator == "MIN" || operator == "MAX">
      ${result} = Math.${operator?lower_case}(${result}, ${lanes}.reduceLanes(${operator}));
<#else>
      ${result} ${symbols[operator]}= ${lanes}.reduceLanes(${operator});
</#if>
</#macro>
<#list reductions as name, how>
  private static void ${name?lower_case}(long accumulators, long values, Tile tile) {
<@eachTotal Type>
<@combine "lanes" how[0] how[1]/>
      ${type} total = Native.get${Type}(cell);
<@across "total" "lanes" how[0]/>
      Native.put${Type}(cell, total);
</@eachTotal>
  }

</#list>
<#if type == "int">
  /// For addends so small that a whole tile's sum fits an `int`.
  static void sumSmall(long accumulators, long values, Tile tile) {
<@eachTotal "Long">
<@combine "lanes" "ADD" "0"/>
      Native.putLong(cell, Native.getLong(cell) + lanes.reduceLanes(ADD));
</@eachTotal>
  }

  /// The sum of the high halves is exact, and the wrapping sum then gives that of the low halves.
  static void sumHalves(long accumulators, long values, Tile tile) {
<@eachTotal "Long">
<@combine "wrapped" "ADD" "0"/>
<@combine "halves" "ADD" "0" "x.lanewise(ASHR, 16)"/>
      long high = (long) halves.reduceLanes(ADD) << 16;
      Native.putLong(cell, Native.getLong(cell) + high + (wrapped.reduceLanes(ADD) - (int) high));
</@eachTotal>
  }

  static void indexes(long out, Tile tile) {
<@eachSegment>
      IntVector indexes = INDEXES.add(tile.first[segment]);
      for (int i = begin; i < end; i += LANES) {
        indexes.${into("out", "i")};
        indexes = indexes.add(LANES);
      }
</@eachSegment>
  }

  static void measure(Range range, long values, int count) {
    int last = Tile.position((count - 1) & -LANES);
    ${V} least = ${before("count - last", load("values", "last"), broadcast("Native.get${Type}(values)"))};
    ${V} greatest = least;
    for (int i = 0; i < last; i += LANES) {
      ${V} x = ${load("values", "i")};
      least = least.min(x);
      greatest = greatest.max(x);
    }
    ${type} min = ${Box}.MAX_VALUE;
    ${type} max = ${Box}.MIN_VALUE;
<@across "min" "least" "MIN"/>
<@across "max" "greatest" "MAX"/>
    range.set(min, max);
  }

</#if>
  static void fill(long out, long bits, int count) {
    ${V} x = ${broadcast("decode(bits)")};
    for (int i = 0; i < Tile.position(count); i += LANES) {
      x.${into("out", "i")};
    }
  }

  /// A segment may write past its end, since the next one writes there again.
  static void spread(long out, long parents, Tile tile) {
<@eachSegment>
      ${V} x = ${broadcast("Native.get${Type}(offset(parents, Tile.position(tile.parent[segment])))")};
      for (int i = begin; i < end; i += LANES) {
        x.${into("out", "i")};
      }
</@eachSegment>
  }

  static void compress(long out, long values, long keep, int count) {
    int size = 0;
    for (int i = 0; i < Tile.position(count); i += LANES) {
      int selected = bits(keep, i) & ((1 << LANES) - 1);
      ${load("values", "i")}.compress(${mask("selected")}).${into("out", "Tile.position(size)")};
      size += Integer.bitCount(selected);
    }
  }
}
</#list>
