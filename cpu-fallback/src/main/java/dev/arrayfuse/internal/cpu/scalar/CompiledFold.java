package dev.arrayfuse.internal.cpu.scalar;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.arrayfuse.internal.cpu.bytecode.HiddenClasses;
import dev.arrayfuse.internal.cpu.scalar.Emitter.Local;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Sink.Fold;
import dev.arrayfuse.internal.hof.ir.Value;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The part of a straight-line fold that depends on its accumulator, as scalar loops. SIMD computes
/// all the rest.
///
/// The loops are specialized to the boolean inputs that are uniform in a tile, which removes the
/// validity and failure of null-free data.
public final class CompiledFold {
  /// The loops for one pattern of uniform inputs.
  ///
  /// @param uniform a bit for each input that the loops take to be a constant
  /// @param values those constants
  /// @param sideBySide advances [#ways] parents, to hide the latency from one step to the next
  public record Variant(long uniform, long values, FoldLoop single, FoldLoop sideBySide) {}

  private record Pattern(long uniform, long values) {}

  private static final int MOST_VARIANTS = 8;
  private static final int LONGEST_INTERLEAVED = 16;
  private static final MethodTypeDesc SIGNATURE =
      MethodTypeDesc.of(
          CD_void,
          CD_long.arrayType(),
          CD_long.arrayType(),
          CD_int.arrayType(),
          CD_int.arrayType(),
          CD_int);

  private final Fold fold;
  private final List<Value> inputs;
  private final Map<Pattern, Variant> variants = new ConcurrentHashMap<>();

  CompiledFold(Fold fold) {
    this.fold = fold;
    Stream<Value> operands =
        fold.carried().stream()
            .filter(value -> value.node() instanceof Node.Apply)
            .flatMap(value -> value.operands().stream());
    inputs =
        Stream.concat(operands, fold.steps().stream())
            .distinct()
            .filter(value -> !value.isConstant() && !fold.carried().contains(value))
            .toList();
  }

  /// What the steps read besides the accumulator and constants.
  public List<Value> inputs() {
    return inputs;
  }

  /// A long step has enough independent work of its own, and its copies would not fit the
  /// registers.
  public int ways() {
    return fold.carried().size() <= LONGEST_INTERLEAVED ? 4 : 1;
  }

  /// The loops for that pattern or, once there are too many, those that take no input to be
  /// uniform.
  public Variant variant(long uniform, long values) {
    Pattern wanted = new Pattern(uniform, values);
    Pattern pattern =
        variants.size() < MOST_VARIANTS || variants.containsKey(wanted)
            ? wanted
            : new Pattern(0, 0);
    return variants.computeIfAbsent(
        pattern,
        _ -> {
          FoldLoop single = compile(pattern, 1);
          return new Variant(
              pattern.uniform(),
              pattern.values(),
              single,
              ways() == 1 ? single : compile(pattern, ways()));
        });
  }

  private FoldLoop compile(Pattern pattern, int ways) {
    return HiddenClasses.implement(
        FoldLoop.class, "Fold", SIGNATURE, code -> new Writer(code, pattern).write(ways));
  }

  private final class Writer {
    private record Way(Local parent, Local position, List<Local> states) {}

    private final CodeBuilder code;
    private final Emitter emitter;
    private final Pattern pattern;
    private final List<Local> stateAddresses;
    private final List<Local> inputAddresses;

    Writer(CodeBuilder code, Pattern pattern) {
      this.code = code;
      this.pattern = pattern;
      emitter = new Emitter(code);
      stateAddresses = unpack(0, Lane.I64, fold.starts().size());
      inputAddresses = unpack(1, Lane.I64, inputs.size());
    }

    void write(int count) {
      List<Local> parents = unpack(2, Lane.I32, count);
      List<Local> positions = unpack(3, Lane.I32, count);
      List<Way> ways = new ArrayList<>();
      for (int way = 0; way < count; way++) {
        Local parent = parents.get(way);
        List<Local> states =
            slots()
                .mapToObj(
                    slot ->
                        emitter.load(
                            fold.starts().get(slot).lane(), stateAddresses.get(slot), parent))
                .toList();
        ways.add(new Way(parent, positions.get(way), states));
      }
      emitter.repeat(
          new Local(Lane.I32, code.parameterSlot(4)),
          index -> ways.forEach(way -> step(way, new Local(Lane.I32, index))));
      for (Way way : ways) {
        slots()
            .forEach(
                slot ->
                    emitter.store(way.states().get(slot), stateAddresses.get(slot), way.parent()));
      }
    }

    private void step(Way way, Local index) {
      Local position = emitter.apply(Op.ADD, List.of(way.position(), index));
      Map<Value, Local> locals = new HashMap<>();
      for (int i = 0; i < inputs.size(); i++) {
        Value input = inputs.get(i);
        boolean uniform = i < Long.SIZE && (pattern.uniform() >>> i & 1) != 0;
        locals.put(
            input,
            uniform
                ? emitter.constant(Lane.BOOL, pattern.values() >>> i & 1)
                : emitter.load(input.lane(), inputAddresses.get(i), position));
      }
      for (Value value : fold.carried()) {
        locals.put(
            value,
            value.node() instanceof Node.Apply apply
                ? emitter.apply(
                    apply.op(),
                    apply.operands().stream().map(operand -> local(operand, locals)).toList())
                : emitter.copy(way.states().get(((Node.State) value.node()).slot())));
      }
      slots()
          .forEach(
              slot ->
                  emitter.assign(way.states().get(slot), local(fold.steps().get(slot), locals)));
    }

    private Local local(Value value, Map<Value, Local> locals) {
      return value.node() instanceof Node.Constant(long bits)
          ? emitter.constant(value.lane(), bits)
          : Objects.requireNonNull(locals.get(value));
    }

    private IntStream slots() {
      return IntStream.range(0, fold.starts().size());
    }

    /// The first elements of an array parameter.
    private List<Local> unpack(int parameter, Lane lane, int count) {
      List<Local> elements = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        code.aload(code.parameterSlot(parameter)).loadConstant(i);
        if (lane == Lane.I64) {
          code.laload();
        } else {
          code.iaload();
        }
        elements.add(emitter.pop(lane));
      }
      return elements;
    }
  }
}
