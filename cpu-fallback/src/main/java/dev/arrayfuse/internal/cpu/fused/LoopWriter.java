package dev.arrayfuse.internal.cpu.fused;

import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.arrayfuse.internal.cpu.bytecode.HiddenClasses;
import dev.arrayfuse.internal.cpu.bytecode.MemoryCode;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Value;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;

/// Writes the class for a recipe: constants once, captures once for each segment, and all else once
/// for each vector. No branch depends on the data.
final class LoopWriter {
  private static final MethodTypeDesc SIGNATURE =
      MethodTypeDesc.of(CD_void, CD_long.arrayType(), ClassDesc.of(Tile.class.getName()));

  private final CodeBuilder code;
  private final Recipe recipe;
  private final VectorCode vectors;
  private final Cursor cursor;
  private final ValueCode values;
  private final List<EffectCode> effects = new ArrayList<>();
  private final List<Integer> aheadAddresses = new ArrayList<>();
  private final int fetched;

  private LoopWriter(CodeBuilder code, Recipe recipe) {
    this.code = code;
    this.recipe = recipe;
    vectors = new VectorCode(code, recipe.lanes());
    cursor = new Cursor(code, vectors, recipe.lanes());
    cursor.returnIfEmpty();
    values = new ValueCode(code, vectors, cursor, recipe.inputs());
    int slot = recipe.inputs().size();
    for (Effect effect : recipe.effects()) {
      effects.add(new EffectCode(code, vectors, cursor, values, effect, slot++));
    }
    while (slot < recipe.slots()) {
      aheadAddresses.add(cursor.address(slot++));
    }
    code.iconst_0();
    fetched = vectors.pop(TypeKind.INT);
  }

  static VectorLoop write(Recipe recipe) {
    return HiddenClasses.implement(
        VectorLoop.class, "Fused", SIGNATURE, code -> new LoopWriter(code, recipe).writeTile());
  }

  private void writeTile() {
    defineAtDepth(0);
    if (recipe.isFlat()) {
      cursor.wholeTile(this::writeSegment);
    } else {
      cursor.eachSegment(this::writeSegment);
    }
    effects.forEach(EffectCode::afterTile);
    if (!aheadAddresses.isEmpty()) {
      cursor.report(recipe.slots() - 1, fetched);
    }
  }

  private void writeSegment() {
    defineAtDepth(1);
    effects.forEach(EffectCode::beforeSegment);
    cursor.eachVector(this::writeVector);
    effects.forEach(EffectCode::afterSegment);
  }

  private void writeVector() {
    // Java has no prefetch instruction, but a load that nothing waits for does as well.
    for (int i = 0; i < aheadAddresses.size(); i++) {
      Lane lane = recipe.ahead().get(i).lane();
      MemoryCode.load(code, Lane.I32, cursor.at(aheadAddresses.get(i), lane, cursor.position));
      code.iload(fetched).ixor().istore(fetched);
    }
    values.defineInside();
    defineAtDepth(2);
    effects.forEach(EffectCode::onVector);
  }

  private void defineAtDepth(int depth) {
    for (Value value : recipe.values()) {
      if (value.domain().depth() == depth) {
        values.define(value);
      }
    }
  }
}
