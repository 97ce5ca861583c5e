package dev.arrayfuse.internal.io.parquet;

import static dev.arrayfuse.internal.io.CorruptException.require;
import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/// Reads one Parquet column into its builder. The first column under a list or a struct also makes
/// that list's or struct's rows, from its levels.
final class LeafReader {
  private static final int BLOCK = 1024;

  private record Ancestor(Node.Levels levels, ColumnBuilder builder) {}

  private final Node node;
  private final Node.Leaf leaf;
  private final ColumnBuilder builder;

  /// Those that this column makes the rows of, outermost first.
  private final List<Ancestor> ancestors;

  private final int[] repetitions = new int[BLOCK];
  private final int[] definitions = new int[BLOCK];
  private int position;
  private int limit;
  private @Nullable ChunkPages pages;
  private ChunkPages.@Nullable Page page;
  private int leftInPage;

  private LeafReader(Node node, Node.Leaf leaf, ColumnBuilder builder, List<Ancestor> ancestors) {
    this.node = node;
    this.leaf = leaf;
    this.builder = builder;
    this.ancestors = ancestors;
  }

  /// Adds a reader for each column under the node.
  static void addAll(Node node, ColumnBuilder builder, List<LeafReader> readers) {
    addAll(node, builder, List.of(), readers);
  }

  private static void addAll(
      Node node, ColumnBuilder builder, List<Ancestor> ancestors, List<LeafReader> readers) {
    if (node.leaf() != null) {
      readers.add(new LeafReader(node, node.leaf(), builder, ancestors));
    }
    List<Ancestor> withThis = new ArrayList<>(ancestors);
    withThis.add(new Ancestor(node.levels(), builder));
    for (int i = 0; i < node.children().size(); i++) {
      addAll(node.children().get(i), builder.child(i), i == 0 ? withThis : List.of(), readers);
    }
  }

  void start(RowGroup group, FileChannel file, long dataEnd, Workspace workspace)
      throws IOException {
    require(leaf.column() < group.getColumnsSize(), "a row group has too few columns");
    pages =
        new ChunkPages(
            node,
            leaf.type(),
            requireNonNull(group.getColumns()).get(leaf.column()),
            file,
            dataEnd,
            workspace);
    require(fill() && repetitions[0] == 0, "a column does not start with a row");
  }

  void finish() throws IOException {
    require(position == limit && !fill(), "a column has more rows than its row group");
    page = null;
  }

  void readRows(int count) throws IOException {
    boolean repeats = node.levels().repetition() > 0;
    int wanted = count;
    // A row with lists in it is known to be whole only when the next one starts.
    while ((wanted > 0 || repeats) && (position < limit || fill())) {
      int end = position;
      if (repeats) {
        while (end < limit && (repetitions[end] != 0 || wanted > 0)) {
          wanted -= repetitions[end++] == 0 ? 1 : 0;
        }
      } else {
        end = Math.min(limit, position + wanted);
        wanted -= end - position;
      }
      for (Ancestor ancestor : ancestors) {
        addRows(ancestor, position, end);
      }
      addValues(position, end);
      position = end;
      if (end < limit) {
        break;
      }
    }
    require(wanted == 0, "a column has fewer rows than its row group");
  }

  /// Decodes the next block of levels, all from one page.
  private boolean fill() throws IOException {
    if (leftInPage == 0) {
      page = requireNonNull(pages).next();
      leftInPage = page == null ? 0 : page.entries();
    }
    if (page == null) {
      return false;
    }
    position = 0;
    limit = Math.min(BLOCK, leftInPage);
    leftInPage -= limit;
    if (page.repetitions() != null) {
      page.repetitions().read(repetitions, limit);
    }
    if (page.definitions() != null) {
      page.definitions().read(definitions, limit);
    }
    return true;
  }

  private void addRows(Ancestor ancestor, int from, int to) {
    int repetition = ancestor.levels.repetition();
    int rowDefinition = ancestor.levels.rowDefinition();
    int definition = ancestor.levels.definition();
    ColumnBuilder rows = ancestor.builder;
    boolean isStruct = rows.layout() == Layout.STRUCT;
    int elements = rows.child(0).length();
    for (int i = from; i < to; i++) {
      int r = repetitions[i];
      int d = definitions[i];
      if (r <= repetition && d >= rowDefinition) {
        if (isStruct) {
          rows.addStruct(d >= definition);
        } else {
          rows.addList(elements, d >= definition);
        }
      }
      elements += (r <= repetition + 1 && d > definition) ? 1 : 0;
    }
  }

  private void addValues(int from, int to) throws IOException {
    Values values = requireNonNull(page).values();
    int definition = node.levels().definition();
    int rowDefinition = node.levels().rowDefinition();
    int run = 0;
    for (int i = from; i < to; i++) {
      int d = definitions[i];
      if (d == definition) {
        run++;
      } else if (d >= rowDefinition) {
        require(d < definition, "a level is too high");
        require(!leaf.refusesNull(), "a map has a null key");
        values.read(run, builder);
        run = 0;
        builder.addNull();
      }
    }
    values.read(run, builder);
  }
}
