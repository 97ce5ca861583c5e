package dev.arrayfuse.internal.hof.ir;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// What a loop feeds. Its operands belong to the domain [#over] or to one around it.
public sealed interface Sink {
  Domain over();

  List<Value> operands();

  default List<Value> dependencies() {
    return Value.withLength(over(), operands());
  }

  /// Combines `operand` for each parent position, in any order.
  record Reduce(Domain over, Reduction reduction, Value operand) implements Sink {
    @Override
    public List<Value> operands() {
      return List.of(operand);
    }
  }

  /// The first index at which `start` plus the addends so far leaves the range of `range`, as an
  /// `I32`, or [Reduction#NONE]. It is all that an ANSI sum needs the order for: where `|start|`
  /// plus the magnitudes fits, there is no such index. `start` belongs to the parent, and it and
  /// each addend are within the range.
  record FirstOverflow(Domain over, Value start, Value addend, Storage range) implements Sink {
    @Override
    public List<Value> operands() {
      return List.of(start, addend);
    }
  }

  /// Makes a hash table, an order or a list, for each parent position, of the indexes where `keep`
  /// is true. The result is its `I64` address. Only the CPU has this sink.
  ///
  /// @param valid false for a null, which has no key
  /// @param key as a [Node.Find] has it
  record Arrange(Domain over, Arrangement arrangement, Value keep, Value valid, List<Value> key)
      implements Sink {
    @Override
    public List<Value> operands() {
      List<Value> all = new ArrayList<>(List.of(keep, valid));
      all.addAll(key);
      return all;
    }
  }

  /// Appends `value` to a buffer at each position where `keep` is true, in the order of the rows
  /// and, within them, of each domain down to `over`. Only a store of the rows' own elements is
  /// ever read back.
  ///
  /// The bytes of a `TEXT` are appended to an `I8` buffer.
  record Store(Domain over, Value keep, Value value, Storage storage) implements Sink, Source {
    @Override
    public List<Value> operands() {
      return List.of(keep, value);
    }

    /// It is no value of its parent, so nothing else is sure to need the loops around it.
    @Override
    public List<Value> dependencies() {
      List<Value> all = new ArrayList<>(operands());
      for (Domain domain = over; !domain.isCall(); domain = domain.parent()) {
        all.addAll(Value.withLength(domain, List.of()));
      }
      return all;
    }
  }

  /// A fold that keeps its order. Its slots begin as `starts`, and each element replaces all of
  /// them at once by `steps`. Only the steps depend on its [Node.State]s, though they may do so
  /// through loops of their own.
  final class Fold implements Sink {
    /// Slots and operations together, whose code must fit one JVM method.
    private static final int LONGEST_STRAIGHT_LINE = 256;

    private final Domain over;
    private final List<Value> starts;
    private List<Value> steps = List.of();
    private List<Value> carried = List.of();

    Fold(Domain over, List<Value> starts) {
      this.over = over;
      this.starts = List.copyOf(starts);
    }

    @Override
    public Domain over() {
      return over;
    }

    public List<Value> starts() {
      return starts;
    }

    public List<Value> steps() {
      return steps;
    }

    /// The states, and the values between them and the steps, in the order of their ids. All else
    /// can be computed for many elements of a row at once.
    public List<Value> carried() {
      return carried;
    }

    /// Whether the steps follow from the states by a short run of plain operations, with no load,
    /// call or loop.
    public boolean isStraightLine() {
      return starts.size() + carried.size() <= LONGEST_STRAIGHT_LINE
          && starts.stream().noneMatch(start -> start.lane() == Lane.REF)
          && carried.stream().noneMatch(value -> value.lane() == Lane.REF)
          && carried.stream()
              .allMatch(
                  value ->
                      value.node() instanceof Node.Apply
                          || (value.node() instanceof Node.State state
                              && state.fold().equals(this)));
    }

    /// The steps read the states, which name the fold, so they can only be given afterwards.
    ///
    /// @param made the states, and then every value made since
    void close(List<Value> next, List<Value> made) {
      steps = List.copyOf(next);
      Set<Value> dependent = new LinkedHashSet<>(made.subList(0, starts.size()));
      for (Value value : made) {
        if (value.dependencies().stream().anyMatch(dependent::contains)) {
          dependent.add(value);
        }
      }
      Set<Value> needed = new HashSet<>(steps);
      for (Value value : made.reversed()) {
        if (needed.contains(value)) {
          needed.addAll(value.dependencies());
        }
      }
      carried = dependent.stream().filter(needed::contains).toList();
    }

    @Override
    public List<Value> operands() {
      List<Value> all = new ArrayList<>(starts);
      all.addAll(steps);
      return all;
    }
  }
}
