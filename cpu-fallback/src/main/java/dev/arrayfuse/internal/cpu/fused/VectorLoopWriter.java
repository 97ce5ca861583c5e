package dev.arrayfuse.internal.cpu.fused;

import static org.objectweb.asm.Opcodes.IXOR;

import dev.arrayfuse.internal.cpu.bytecode.Code;
import dev.arrayfuse.internal.cpu.bytecode.HiddenClasses;
import dev.arrayfuse.internal.cpu.bytecode.MemoryCode;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Writes the class for a recipe: constants once, captures once for each segment, and all else once
/// for each vector. No branch depends on the data.
final class VectorLoopWriter {
  private record StrandCode(
      Strand strand, ValueCode values, RunningCounts counters, List<EffectCode> effects) {
    void defineAtDepth(int depth) {
      strand.values().stream().filter(v -> v.domain().depth() == depth).forEach(values::define);
    }
  }

  private final Code code;
  private final Recipe recipe;
  private final Cursor cursor;
  private final List<StrandCode> strands = new ArrayList<>();
  private final List<Integer> aheadAddresses = new ArrayList<>();
  private final int fetched;

  private VectorLoopWriter(Code code, Recipe recipe) {
    this.code = code;
    this.recipe = recipe;
    cursor = new Cursor(code);
    cursor.returnIfEmpty();
    Map<Value, Integer> addresses = new HashMap<>();
    int slot = 0;
    for (Value input : recipe.inputs()) {
      addresses.put(input, cursor.address(slot++));
    }
    for (Strand strand : recipe.strands) {
      VectorCode vectors = new VectorCode(code, strand.lanes());
      ValueCode values = new ValueCode(code, vectors, cursor, addresses);
      RunningCounts counters = new RunningCounts(code, cursor, values);
      List<EffectCode> effects = new ArrayList<>();
      for (Effect effect : strand.effects()) {
        effects.add(new EffectCode(code, vectors, cursor, values, counters, effect, slot++));
      }
      strands.add(new StrandCode(strand, values, counters, effects));
    }
    while (slot < recipe.slots()) {
      aheadAddresses.add(cursor.address(slot++));
    }
    fetched = cursor.zero();
  }

  static VectorLoop write(Recipe recipe) {
    return HiddenClasses.implement(
        VectorLoop.class, "Fused", code -> new VectorLoopWriter(code, recipe).writeTile());
  }

  private void writeTile() {
    strands.forEach(each -> each.defineAtDepth(0));
    if (recipe.strands.stream().allMatch(Strand::isFlat)) {
      cursor.wholeTile(this::writeSegment);
    } else {
      cursor.eachSegment(this::writeSegment);
    }
    strands.forEach(each -> each.effects().forEach(EffectCode::afterTile));
    if (!aheadAddresses.isEmpty()) {
      cursor.report(recipe.slots() - 1, fetched);
    }
  }

  private void writeSegment() {
    for (StrandCode each : strands) {
      each.defineAtDepth(1);
      each.effects().forEach(EffectCode::beforeSegment);
    }
    cursor.eachRound(recipe.lanes(), this::writeRound);
    strands.forEach(each -> each.effects().forEach(EffectCode::afterSegment));
  }

  private void writeRound() {
    for (StrandCode each : strands) {
      for (int offset = 0; offset < recipe.lanes(); offset += each.strand().lanes()) {
        cursor.moveTo(offset, each.strand().lanes());
        each.values().defineInside();
        each.defineAtDepth(2);
        each.effects().forEach(EffectCode::onVector);
        each.counters().advance();
      }
    }
    cursor.moveTo(0, recipe.lanes());
    // Java has no prefetch instruction, but a load that nothing waits for does as well.
    for (int i = 0; i < aheadAddresses.size(); i++) {
      Lane lane = recipe.ahead().get(i).lane();
      MemoryCode.load(code, Lane.I32, cursor.at(aheadAddresses.get(i), lane, cursor.position));
      code.iload(fetched).op(IXOR).store(Lane.I32, fetched);
    }
  }
}
