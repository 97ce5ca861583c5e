package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Sink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/// All the levels of a program, and what their stages share.
final class Levels {
  private final HeapLayout heap;
  private final ValueFacts facts;
  private final Level call;
  private final Level rows;
  private final List<Level> elements = new ArrayList<>();
  private final Map<Sink.Store, Level> fillers = new HashMap<>();
  private final Map<Sink.Store, List<HeapColumn>> filled = new HashMap<>();
  private final Set<Sink.Store> readBack = new HashSet<>();

  Levels(Program program) {
    heap = new HeapLayout(program.inputs());
    facts = new ValueFacts(program.call());
    call = addLevel(new Level(program.call(), null, heap));
    rows = addLevel(new Level(program.rows(), call, heap));
    for (Loop loop : program.rows().inner()) {
      elements.add(addLevel(new Level(loop, rows, heap)));
    }
  }

  HeapLayout heap() {
    return heap;
  }

  ValueFacts facts() {
    return facts;
  }

  Level call() {
    return call;
  }

  Level rows() {
    return rows;
  }

  /// One for each loop directly inside the rows, in order.
  List<Level> elements() {
    return elements;
  }

  PositionCount extent(Sink.Store store) {
    return filler(store).extent(store);
  }

  /// See [Level#fill].
  List<HeapColumn> fill(Sink.Store store) {
    return filled.computeIfAbsent(store, filler(store)::fill);
  }

  /// The column from which a kernel reads a store.
  HeapColumn readBack(Sink.Store store) {
    readBack.add(store);
    return fill(store).getLast();
  }

  boolean isReadBack(Sink.Store store) {
    return readBack.contains(store);
  }

  private Level filler(Sink.Store store) {
    return Objects.requireNonNull(fillers.get(store), "no loop fills the store");
  }

  /// Inner levels come later, so each store ends up with the innermost one around it.
  private Level addLevel(Level level) {
    StepInputs.filledBy(level.loop()).forEach(store -> fillers.put(store, level));
    return level;
  }
}
