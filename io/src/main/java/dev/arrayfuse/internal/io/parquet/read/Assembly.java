package dev.arrayfuse.internal.io.parquet.read;

import static dev.arrayfuse.internal.io.CorruptException.require;
import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.ArrowErrors;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Columns;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.Lists;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.columnar.scan.FieldUse;
import dev.arrayfuse.internal.io.CorruptException;
import dev.arrayfuse.internal.io.parquet.Bitmaps;
import dev.arrayfuse.internal.io.parquet.LevelBits;
import dev.arrayfuse.internal.io.parquet.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/// Builds one field from the levels and values of the columns under it. The first of those also
/// tells which of the field's rows are null, and where its lists end.
final class Assembly {
  private final Node node;
  private final Shape shape;

  /// Null for a struct's field that is not read.
  private final List<@Nullable Assembly> children = new ArrayList<>();

  /// The position of that first column among those that are read.
  private final int firstLeaf;

  /// @param leaves gets the columns that must be read
  Assembly(Node node, Shape shape, FieldUse use, List<LeafColumn> leaves) {
    this.node = node;
    this.shape = shape;
    this.firstLeaf = leaves.size();
    if (node.leaf() != null) {
      leaves.add(new LeafColumn(node.leaf(), node.levels(), shape));
    }
    List<@Nullable FieldUse> uses = childUses(shape, use);
    for (int i = 0; i < uses.size(); i++) {
      FieldUse inner = uses.get(i);
      children.add(
          inner == null
              ? null
              : new Assembly(node.children().get(i), shape.child(i), inner, leaves));
    }
  }

  private static List<@Nullable FieldUse> childUses(Shape shape, FieldUse use) {
    List<@Nullable FieldUse> uses = new ArrayList<>();
    if (shape.kind() == Kind.MAP) {
      List<Shape> pair = shape.child(0).children();
      uses.add(
          FieldUse.WHOLE
              .within(pair.getFirst().field().getName())
              .and(use.within(pair.getLast().field().getName())));
    } else if (shape.kind() == Kind.LIST) {
      uses.add(use);
    } else {
      shape.children().forEach(member -> uses.add(use.member(member.field().getName())));
      if (!uses.isEmpty() && uses.stream().allMatch(Objects::isNull)) {
        uses.set(0, FieldUse.OUTLINE);
      }
    }
    return uses;
  }

  /// @param cut the stretches of each column that is read
  Column build(List<List<Stretch>> cut, Workspace workspace) throws CorruptException {
    List<Stretch> stretches = cut.get(firstLeaf);
    Node.Levels levels = node.levels();
    List<long[]> rows =
        stretches.stream()
            .map(stretch -> stretch.matching(levels.repetition(), levels.rowDefinition()))
            .toList();
    int count = ArrowErrors.checkedCount(rows.stream().mapToLong(Bitmaps::count).sum());
    if (node.leaf() != null) {
      return leaf(stretches, rows, count, workspace);
    }
    ArrowBuf validity = Bitmaps.toArrow(validity(stretches, rows, count), count, workspace);
    List<Column> parts = new ArrayList<>();
    for (Assembly child : children) {
      parts.add(
          child == null
              ? Columns.blank(shape.child(parts.size()), count, workspace)
              : child.build(cut, workspace));
    }
    if (shape.layout().isList()) {
      return Lists.of(
          shape,
          count,
          validity,
          offsets(stretches, rows, count, workspace),
          parts.getFirst(),
          workspace);
    }
    require(
        parts.stream().allMatch(part -> part.count() == count),
        "the fields of a struct differ in length");
    return new Column(
        shape,
        count,
        List.of(shape.field().isNullable() ? validity : Columns.allValid(count, workspace)),
        parts);
  }

  private Column leaf(List<Stretch> stretches, List<long[]> rows, int count, Workspace workspace)
      throws CorruptException {
    if (shape.layout() == Layout.NULL) {
      return new Column(shape, count, List.of(), List.of());
    }
    Column dense = LeafValues.join(shape, stretches, workspace);
    if (dense.count() == count) {
      return dense;
    }
    require(!requireNonNull(node.leaf()).refusesNull(), "a map has a null key");
    return LeafValues.spread(dense, validity(stretches, rows, count), count, workspace);
  }

  private long[] validity(List<Stretch> stretches, List<long[]> rows, int count) {
    long[] validity = new long[LevelBits.words(count) + 2];
    for (int i = 0, done = 0; i < stretches.size(); i++) {
      done =
          Bitmaps.appendChosen(
              stretches.get(i).matching(Integer.MAX_VALUE, node.levels().definition()),
              rows.get(i),
              validity,
              done);
    }
    return validity;
  }

  private ArrowBuf offsets(
      List<Stretch> stretches, List<long[]> rows, int count, Workspace workspace) {
    Node.Levels levels = node.levels();
    ArrowBuf offsets = workspace.allocate(4 * (count + 1L));
    long target = offsets.memoryAddress();
    int before = 0;
    for (int i = 0; i < stretches.size(); i++) {
      long[] elements = stretches.get(i).matching(levels.repetition() + 1, levels.definition() + 1);
      target = addOffsets(rows.get(i), elements, before, target);
      before += Bitmaps.count(elements);
    }
    Native.putInt(target, before);
    return offsets;
  }

  /// A list's offset is the count of the elements before its entry.
  private static long addOffsets(long[] lists, long[] elements, int earlier, long start) {
    long target = start;
    int before = earlier;
    for (int word = 0; word < lists.length; word++) {
      for (long bits = lists[word]; bits != 0; bits &= bits - 1, target += Integer.BYTES) {
        Native.putInt(target, before + Long.bitCount(elements[word] & ~bits & (bits - 1)));
      }
      before += Long.bitCount(elements[word]);
    }
    return target;
  }
}
