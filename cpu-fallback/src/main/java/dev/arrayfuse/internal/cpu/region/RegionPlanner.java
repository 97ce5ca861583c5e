package dev.arrayfuse.internal.cpu.region;

import dev.arrayfuse.internal.cpu.fused.Effect;
import dev.arrayfuse.internal.cpu.fused.Recipe;
import dev.arrayfuse.internal.cpu.fused.Recipes;
import dev.arrayfuse.internal.cpu.fused.Specializer;
import dev.arrayfuse.internal.cpu.fused.Trainee;
import dev.arrayfuse.internal.cpu.instruction.Body;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Range;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.cpu.sink.Append;
import dev.arrayfuse.internal.cpu.sink.FindOverflow;
import dev.arrayfuse.internal.cpu.sink.Outlet;
import dev.arrayfuse.internal.cpu.sink.Reduce;
import dev.arrayfuse.internal.cpu.sink.ReduceMask;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Makes a [Specialization]. A generated loop does the whole of a reduction or a filter where it
/// can. For any other sink it fills the registers, and the sink's own instruction does the rest.
final class RegionPlanner {
  private final Frame frame;
  private final Region region;
  private final Assumptions assumptions;
  private final Specializer specializer = new Specializer();
  private final Map<Value, Value> rebuilt = new HashMap<>();
  private final List<Effect> effects = new ArrayList<>();
  private final IdentityHashMap<Effect, Outlet> outlets = new IdentityHashMap<>();
  private final List<Specialization.Constant> constants = new ArrayList<>();
  private final List<Specialization.Sum> sums = new ArrayList<>();
  private final List<Instruction> rest = new ArrayList<>();
  private final Set<Register> filled = new HashSet<>();

  /// A sum in doubt must run after its check.
  private final Set<Register> orderedTotals = new HashSet<>();

  RegionPlanner(Frame frame, Region region, Assumptions assumptions) {
    this.frame = frame;
    this.region = region;
    this.assumptions = assumptions;
  }

  @Nullable Specialization plan() {
    for (int i = 0; i < region.inputs().size(); i++) {
      Region.Input input = region.inputs().get(i);
      rebuilt.put(
          input.value(),
          specializer.input(i, input.value().lane(), input.isCaptured(), assumptions.range(i)));
    }
    region.computed().values().forEach(this::rebuild);
    assumptions.doubtfulSums.forEach(check -> orderedTotals.add(check.sum));
    for (Instruction sink : region.sinks()) {
      if (!absorb(sink)) {
        sink.registers.forEach(this::fill);
        rest.add(sink);
      }
    }
    return Recipes.of(effects, frame.primitives.vectorBits(), assumptions.rowLanes)
        .map(recipes -> recipes.stream().map(this::launch).toList())
        .map(launches -> new Specialization(constants, sums, launches, new Body(rest)))
        .orElse(null);
  }

  /// Operands come first in the region, so this recurses only to a constant or an index.
  private Value rebuild(Value value) {
    Value result = rebuilt.get(value);
    if (result == null) {
      result =
          switch (value.node()) {
            case Node.Constant(long bits) -> specializer.constant(value.lane(), bits);
            case Node.Index _ -> specializer.index(assumptions.index);
            case Node.Apply apply ->
                specializer.apply(
                    apply.op(), apply.operands().stream().map(this::rebuild).toList());
            default -> throw new IllegalStateException(value + " is no input of its region");
          };
      rebuilt.put(value, result);
    }
    return result;
  }

  private Value valueOf(Register register) {
    return rebuild(Objects.requireNonNull(region.values().get(register)));
  }

  /// Whether the sink's instruction is no longer needed.
  private boolean absorb(Instruction sink) {
    return switch (sink) {
      case FindOverflow check when !orderedTotals.contains(check.sum) ->
          sums.add(new Specialization.Sum(check, specializer.range(valueOf(check.addend))));
      case Reduce reduce when reduce.hasVectorForm() && !orderedTotals.contains(reduce.total) ->
          total(reduce.reduction, reduce.operand, reduce.total);
      case ReduceMask reduce -> total(reduce.reduction, reduce.operand, reduce.total);
      case Append append when !valueOf(append.keep).isConstant() -> filter(append);
      default -> false;
    };
  }

  private boolean filter(Append append) {
    Value value = valueOf(append.value);
    Value keep = valueOf(append.keep);
    if (value.lane() == Lane.BOOL) {
      return value.isConstant(1) && add(new Effect.Count(keep), append.countingOnes());
    }
    return frame.primitives.canCompress() && add(new Effect.Pack(value, keep), append.packing());
  }

  private boolean total(Reduction reduction, Register operand, Register total) {
    Value value = valueOf(operand);
    long longest = Math.min(assumptions.index.max + 1, Tile.CAPACITY);
    return value.isConstant(reduction.takesBooleans() ? 0 : reduction.identity(total.lane))
        || add(specializer.total(reduction, value, total.lane, longest), total::mutable);
  }

  private void fill(Register register) {
    if (!region.computed().containsKey(register) || !filled.add(register)) {
      return;
    }
    Value value = valueOf(register);
    if (value.node() instanceof Node.Constant(long bits)) {
      constants.add(new Specialization.Constant(register, bits));
    } else {
      add(new Effect.Write(value), new Filling(register, specializer.range(value)));
    }
  }

  private boolean add(Effect effect, Outlet outlet) {
    outlets.put(effect, outlet);
    return effects.add(effect);
  }

  private Launch launch(Recipe recipe) {
    return new Launch(
        frame,
        Trainee.of(recipe),
        registers(recipe.inputs()),
        recipe.effects().stream().map(e -> Objects.requireNonNull(outlets.get(e))).toList(),
        registers(recipe.ahead()));
  }

  private List<Register> registers(List<Value> inputs) {
    return inputs.stream()
        .map(input -> region.inputs().get(Specializer.inputNumber(input)).register())
        .toList();
  }

  private record Filling(Register register, Range range) implements Outlet {
    @Override
    public long open() {
      return register.allocate();
    }

    @Override
    public void close(long reported) {
      if (register.lane == Lane.BOOL) {
        register.settle();
      } else {
        register.range.set(range);
      }
    }
  }
}
