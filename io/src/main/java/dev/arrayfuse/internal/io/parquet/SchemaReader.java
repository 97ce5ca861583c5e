package dev.arrayfuse.internal.io.parquet;

import static dev.arrayfuse.internal.io.CorruptException.require;
import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.DeclaredType;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.io.column.Conversions;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.parquet.Node.Levels;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/// Turns a file's schema into Arrow fields, by the format's rules for old lists and maps too.
///
/// The `original` of each method is the field that the writer had, if the file keeps it.
public final class SchemaReader {
  private final Iterator<SchemaElement> elements;
  private int columns;

  private record Tree(SchemaElement element, List<Tree> children, int column) {
    String name() {
      return requireNonNull(element.getName());
    }

    boolean is(FieldRepetitionType repetition) {
      return element.getRepetition_type() == repetition;
    }
  }

  /// What a field is called and where it stands, whatever its type.
  private record Slot(String name, boolean nullable, Levels levels, @Nullable Field original) {
    Node node(ArrowType type, List<Node> children, Node.@Nullable Leaf leaf) {
      Map<String, String> metadata = original == null ? null : original.getMetadata();
      FieldType fieldType = new FieldType(nullable, type, null, metadata);
      List<Field> fields = children.stream().map(Node::field).toList();
      return new Node(new Field(name, fieldType, fields), levels, children, leaf);
    }

    /// The original's parts, if it is of this kind.
    List<Field> originalParts(Kind kind) {
      return original != null && Kind.of(original) == kind
          ? Conversions.parts(original)
          : List.of();
    }

    ArrowType originalTypeOr(Kind kind, ArrowType otherwise) {
      return original != null && Kind.of(original) == kind ? Fields.type(original) : otherwise;
    }
  }

  private SchemaReader(List<SchemaElement> elements) {
    this.elements = elements.iterator();
  }

  public static List<Node> read(List<SchemaElement> elements, List<Field> originals)
      throws IOException {
    Tree root = new SchemaReader(elements).tree(0);
    return members(root, Levels.ROOT, originals);
  }

  private Tree tree(int depth) throws IOException {
    require(elements.hasNext(), "its schema ends too soon");
    if (depth > 2 * Fields.MAX_DEPTH) {
      throw new IOException("its types nest more than " + Fields.MAX_DEPTH + " deep");
    }
    SchemaElement element = elements.next();
    List<Tree> children = new ArrayList<>();
    for (int i = 0; i < element.getNum_children(); i++) {
      children.add(tree(depth + 1));
    }
    boolean isLeaf = depth > 0 && children.isEmpty();
    require(!isLeaf || element.isSetType(), "a column has neither a type nor fields");
    return new Tree(element, children, isLeaf ? columns++ : -1);
  }

  private static List<Node> members(Tree group, Levels levels, List<Field> originals)
      throws IOException {
    List<Node> members = new ArrayList<>();
    for (int i = 0; i < group.children.size(); i++) {
      Tree child = group.children.get(i);
      Field original = at(originals, i);
      boolean matches = original != null && original.getName().equals(child.name());
      members.add(member(child, levels, matches ? original : null));
    }
    return members;
  }

  private static @Nullable Field at(List<Field> fields, int index) {
    return index < fields.size() ? fields.get(index) : null;
  }

  private static Node member(Tree tree, Levels parent, @Nullable Field original)
      throws IOException {
    if (tree.is(FieldRepetitionType.REPEATED)) {
      return list(new Slot(tree.name(), false, parent, original), tree, true);
    }
    boolean optional = tree.is(FieldRepetitionType.OPTIONAL);
    return value(
        tree, new Slot(tree.name(), optional, optional ? parent.optional() : parent, original));
  }

  private static Node value(Tree tree, Slot slot) throws IOException {
    Node node = unannotated(tree, slot);
    Map<String, String> metadata = new LinkedHashMap<>(node.field().getMetadata());
    metadata.putAll(Annotations.read(tree.element));
    FieldType type = new FieldType(slot.nullable, node.field().getType(), null, metadata);
    Field field = new Field(slot.name, type, node.field().getChildren());
    return node.withField(
        Annotations.isVariant(tree.element)
            ? DeclaredType.declare(field, DeclaredType.VARIANT)
            : field);
  }

  private static Node unannotated(Tree tree, Slot slot) throws IOException {
    SchemaElement element = tree.element;
    if (tree.children.isEmpty()) {
      LeafType type = LeafType.of(element, slot.original);
      boolean refusesNull = !slot.nullable && tree.is(FieldRepetitionType.OPTIONAL);
      return slot.node(type.arrow(), List.of(), new Node.Leaf(tree.column, type, refusesNull));
    }
    Tree inner = tree.children.getFirst();
    if (tree.children.size() == 1 && inner.is(FieldRepetitionType.REPEATED)) {
      if (isMap(element) && inner.children.size() == 2) {
        return map(slot, inner);
      }
      if (isMap(element) || isList(element)) {
        boolean innerIsElement =
            inner.children.size() != 1
                || inner.children.getFirst().is(FieldRepetitionType.REPEATED)
                || inner.name().equals("array")
                || inner.name().equals(tree.name() + "_tuple");
        return list(slot, inner, innerIsElement);
      }
    }
    List<Node> members = members(tree, slot.levels, slot.originalParts(Kind.STRUCT));
    return slot.node(ArrowType.Struct.INSTANCE, members, null);
  }

  private static Node list(Slot slot, Tree repeated, boolean isElement) throws IOException {
    Levels levels = slot.levels.repeated();
    Field original = at(slot.originalParts(Kind.LIST), 0);
    Tree tree = isElement ? repeated : repeated.children.getFirst();
    boolean optional = tree.is(FieldRepetitionType.OPTIONAL);
    String name = original == null ? "element" : original.getName();
    Node element =
        value(tree, new Slot(name, optional, optional ? levels.optional() : levels, original));
    return slot.node(
        slot.originalTypeOr(Kind.LIST, ArrowType.List.INSTANCE), List.of(element), null);
  }

  private static Node map(Slot slot, Tree entries) throws IOException {
    Levels levels = slot.levels.repeated();
    List<Field> originals = slot.originalParts(Kind.MAP);
    Tree keys = entries.children.getFirst();
    Levels keyLevels = keys.is(FieldRepetitionType.OPTIONAL) ? levels.optional() : levels;
    require(!keys.is(FieldRepetitionType.REPEATED), "a map's key is repeated");
    Node key = value(keys, new Slot("key", false, keyLevels, at(originals, 0)));
    Node value = member(entries.children.getLast(), levels, at(originals, 1));
    Node pair =
        new Slot("entries", false, levels, null)
            .node(ArrowType.Struct.INSTANCE, List.of(key, value), null);
    return slot.node(slot.originalTypeOr(Kind.MAP, new ArrowType.Map(false)), List.of(pair), null);
  }

  private static boolean isList(SchemaElement element) {
    return element.getConverted_type() == ConvertedType.LIST
        || (element.getLogicalType() != null && element.getLogicalType().isSetLIST());
  }

  private static boolean isMap(SchemaElement element) {
    return element.getConverted_type() == ConvertedType.MAP
        || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
        || (element.getLogicalType() != null && element.getLogicalType().isSetMAP());
  }
}
