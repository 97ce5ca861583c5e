package dev.arrayfuse.internal.cpu.lanes;

import dev.arrayfuse.internal.cpu.fused.Effect;
import dev.arrayfuse.internal.cpu.fused.Specializer;
import dev.arrayfuse.internal.cpu.fused.Strand;
import dev.arrayfuse.internal.cpu.fused.Trainee;
import dev.arrayfuse.internal.cpu.lanes.FoldGroup.Slot;
import dev.arrayfuse.internal.cpu.lanes.LanePlan.Run;
import dev.arrayfuse.internal.cpu.lanes.LaneRecipe.Kind;
import dev.arrayfuse.internal.cpu.lanes.LaneRecipe.Operand;
import dev.arrayfuse.internal.cpu.primitive.Range;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Makes a [LanePlan]: it finds what differs from row to row, and rebuilds that for SIMD.
final class LanePlanner {
  /// Folds share a loop up to this size. Past it, registers spill.
  private static final int USUAL_PART = 48;

  /// Its code must fit one JVM method.
  private static final int LARGEST_PART = 200;

  private final FoldGroup group;
  private final RowPattern pattern;
  private final int vectorBits;
  private final Set<Value> varying = new HashSet<>();
  private final Set<Value> ones = new HashSet<>();
  private final BitSet varyingSlots = new BitSet();
  private final Specializer specializer = new Specializer();
  private final List<Operand> operands = new ArrayList<>();
  private final List<Value> entries = new ArrayList<>();
  private final List<Run> runs = new ArrayList<>();

  /// The booleans that choose between values and are the same in every row. Where none of them
  /// holds, a shorter step will do.
  private final Set<Value> conditions = new LinkedHashSet<>();

  private LanePlanner(FoldGroup group, RowPattern pattern, int vectorBits) {
    this.group = group;
    this.pattern = pattern;
    this.vectorBits = vectorBits;
  }

  static Optional<LanePlan> plan(FoldGroup group, RowPattern pattern, int vectorBits) {
    return new LanePlanner(group, pattern, vectorBits).plan();
  }

  private Optional<LanePlan> plan() {
    classify();
    if (!varying.stream().allMatch(this::hasVectorForm)) {
      return Optional.empty();
    }
    Map<Integer, Value> general = steps(Set.of());
    Map<Integer, Value> usual = steps(conditions);
    List<Integer> sharedSlots =
        IntStream.range(0, group.slots.size())
            .filter(slot -> !varyingSlots.get(slot))
            .boxed()
            .toList();
    LineWriter.Lines lines =
        new LineWriter.Lines(
            group.values.stream().filter(value -> !varying.contains(value)).toList(),
            entries,
            sharedSlots,
            conditions,
            ones);
    List<LaneRecipe> parts = new ArrayList<>();
    for (List<Integer> slots : parts(general)) {
      if (strand(slots, general).size() > LARGEST_PART) {
        return Optional.empty();
      }
      List<Value> states = slots.stream().map(this::state).toList();
      parts.add(
          new LaneRecipe(
              states,
              strand(slots, general),
              strand(slots, usual),
              operands,
              lines.bytes(),
              vectorBits));
    }
    if (!parts.stream().allMatch(LaneRecipe::fitsADrill)) {
      return Optional.empty();
    }
    Stream<Transposer> transposers =
        runs.stream()
            .filter(run -> run.source().storage().lane() != Lane.BOOL)
            .map(run -> new Transposer(run.width(), vectorBits))
            .distinct();
    return Optional.of(
        new LanePlan(
            LineWriter.write(group, lines),
            lines.bytes(),
            pattern.ending(),
            sharedSlots,
            runs,
            parts,
            Stream.concat(parts.stream(), transposers).map(Trainee::of).toList()));
  }

  private void classify() {
    pattern.varying().stream().forEach(capture -> varying.add(group.captures.get(capture)));
    int known;
    do {
      known = varyingSlots.cardinality();
      group.values.stream().filter(value -> !group.isCaptured(value)).forEach(this::classify);
      for (int slot = 0; slot < group.slots.size(); slot++) {
        Slot own = group.slots.get(slot);
        varyingSlots.set(slot, varying.contains(own.start()) || varying.contains(own.step()));
      }
    } while (varyingSlots.cardinality() > known);
  }

  /// Past the end of a row's own list lies another row's, so nothing depends on what is read there.
  private void classify(Value value) {
    boolean varies =
        value.node() instanceof Node.State state
            ? varyingSlots.get(group.slotOf(state))
            : group.operands(value).stream().anyMatch(varying::contains);
    if (varies
        && value.runStart() != null
        && pattern.allValid().get(group.sources.indexOf(value.source()))) {
      ones.add(value);
    } else if (varies) {
      varying.add(value);
    }
  }

  private boolean hasVectorForm(Value value) {
    return group.isCaptured(value)
        || value.runStart() != null
        || value.node() instanceof Node.State
        || (value.node() instanceof Node.Apply apply && Specializer.takes(apply));
  }

  /// The next value of each slot that varies, where those conditions are false.
  private Map<Integer, Value> steps(Set<Value> untrue) {
    Map<Value, Value> rebuilt = new HashMap<>();
    untrue.forEach(condition -> rebuilt.put(condition, specializer.constant(Lane.BOOL, 0)));
    group.values.stream()
        .filter(varying::contains)
        .forEach(value -> rebuilt.put(value, rebuild(value, rebuilt)));
    Map<Integer, Value> steps = new HashMap<>();
    varyingSlots.stream()
        .forEach(
            slot -> {
              Slot own = group.slots.get(slot);
              Value next = find(own.step(), rebuilt);
              if (pattern.ending().get(own.loop())) {
                Value goesOn =
                    specializer.apply(
                        Op.LT,
                        List.of(
                            load(Kind.ENTRY, LineWriter.POSITION, Lane.I32),
                            find(group.lengths.get(own.loop()), rebuilt)));
                next = specializer.apply(Op.SELECT, List.of(goesOn, next, state(slot)));
              }
              steps.put(slot, next);
            });
    return steps;
  }

  private Value rebuild(Value value, Map<Value, Value> rebuilt) {
    if (group.isCaptured(value)) {
      return load(Kind.CAPTURE, group.captures.indexOf(value), value.lane());
    }
    if (value.node() instanceof Node.State state) {
      return state(group.slotOf(state));
    }
    if (value.node() instanceof Node.Apply(Op op, List<Value> arguments)) {
      if (op == Op.SELECT
          && !varying.contains(arguments.getFirst())
          && !rebuilt.containsKey(arguments.getFirst())) {
        conditions.add(arguments.getFirst());
      }
      return specializer.apply(op, arguments.stream().map(each -> find(each, rebuilt)).toList());
    }
    return load(
        Kind.ELEMENT,
        place(
            new Run(
                Objects.requireNonNull(value.source()), Objects.requireNonNull(value.runStart())),
            runs),
        value.lane());
  }

  private Value find(Value value, Map<Value, Value> rebuilt) {
    Value known = rebuilt.get(value);
    if (known != null) {
      return known;
    }
    if (value.node() instanceof Node.Constant(long bits)) {
      return specializer.constant(value.lane(), bits);
    }
    return ones.contains(value)
        ? specializer.constant(Lane.BOOL, 1)
        : load(Kind.ENTRY, LineWriter.entryOffset(place(value, entries)), value.lane());
  }

  private Value state(int slot) {
    return load(Kind.STATE, slot, group.slots.get(slot).start().lane());
  }

  private Value load(Kind kind, int index, Lane lane) {
    Range any = new Range();
    any.setUnknown(lane == Lane.BOOL ? Lane.I32 : lane);
    return specializer.input(place(new Operand(kind, index), operands), lane, false, any);
  }

  private static <T> int place(T item, List<T> items) {
    if (!items.contains(item)) {
      items.add(item);
    }
    return items.indexOf(item);
  }

  /// The slots that change, in as few loops as leave each its registers. Those of one fold stay
  /// together.
  private List<List<Integer>> parts(Map<Integer, Value> steps) {
    List<List<Integer>> parts = new ArrayList<>();
    for (int first = 0, end; first < group.slots.size(); first = end) {
      end = first + group.slots.get(first).fold().starts().size();
      List<Integer> own =
          IntStream.range(first, end)
              .filter(slot -> varyingSlots.get(slot) && !state(slot).equals(steps.get(slot)))
              .boxed()
              .toList();
      List<Integer> joined =
          parts.isEmpty() ? own : Stream.concat(parts.getLast().stream(), own.stream()).toList();
      if (!parts.isEmpty()
          && 2 * joined.size() <= LaneRecipe.mostStates(vectorBits)
          && strand(joined, steps).size() <= USUAL_PART) {
        parts.set(parts.size() - 1, joined);
      } else if (!own.isEmpty()) {
        parts.add(own);
      }
    }
    return parts;
  }

  private static Strand strand(List<Integer> slots, Map<Integer, Value> steps) {
    return Strand.of(
        0,
        slots.stream()
            .<Effect>map(slot -> new Effect.Write(Objects.requireNonNull(steps.get(slot))))
            .toList());
  }
}
