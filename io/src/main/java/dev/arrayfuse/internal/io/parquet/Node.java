package dev.arrayfuse.internal.io.parquet;

import dev.arrayfuse.internal.io.column.Fields;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/// An Arrow field, and how the levels of the Parquet columns under it make its rows.
///
/// An entry with the levels `r` and `d` starts a row of this field if `r <= repetition` and `d >=
/// rowDefinition`. That row is null if `d < definition`.
public record Node(Field field, Levels levels, List<Node> children, @Nullable Leaf leaf) {
  Node withField(Field changed) {
    return new Node(changed, levels, children, leaf);
  }

  Node withChildren(List<Node> changed) {
    List<Field> fields = changed.stream().map(Node::field).toList();
    return new Node(Fields.withType(field, field.getType(), fields), levels, changed, leaf);
  }

  Node withType(LeafType type) {
    Leaf old = Objects.requireNonNull(leaf);
    return new Node(
        Fields.withType(field, type.arrow(), List.of()),
        levels,
        children,
        new Leaf(old.column, type, old.refusesNull));
  }

  public record Levels(int repetition, int rowDefinition, int definition) {
    public static final Levels ROOT = new Levels(0, 0, 0);

    public Levels optional() {
      return new Levels(repetition, rowDefinition, definition + 1);
    }

    public Levels repeated() {
      return new Levels(repetition + 1, definition + 1, definition + 1);
    }
  }

  /// A node that has values.
  ///
  /// @param column its position among the file's columns
  /// @param refusesNull whether it is a map's key that the file calls optional
  public record Leaf(int column, LeafType type, boolean refusesNull) {}
}
