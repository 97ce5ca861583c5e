package dev.arrayfuse.internal.io.json;

import static dev.arrayfuse.internal.io.json.Tokens.UNUSUAL;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/// Parses one place of the rows that most files have: strict JSON whose values are of their
/// columns' own kinds. It makes no objects, and expects each key after the one that it followed
/// last. It gives up at anything else, so whatever it takes would not change an inferred schema.
/// Addresses are as in [Tokens].
final class PlainParser {
  private enum Expected {
    STRUCT,
    LIST,
    STRING,
    INTEGER,
    REAL,
    BOOLEAN,
    ONLY_NULL,
    ANYTHING
  }

  /// The keys of a map that is passed over are not worth remembering.
  private static final int MOST_KEYS = 1 << 15;

  private record Context(boolean isGiven, boolean checksUnread, long end) {}

  /// A key as it is written, from its first quote to its value.
  private static final class Key {
    final long[] words;
    final int length;
    final PlainParser value;
    @Nullable Key next;

    Key(long start, long end, PlainParser value) {
      this.length = (int) (end - start);
      this.words = new long[length / Long.BYTES + 1];
      for (int i = 0; i < words.length; i++) {
        words[i] = Native.getLong(start + (long) Long.BYTES * i);
      }
      this.value = value;
    }

    boolean isAt(long at) {
      int last = words.length - 1;
      long differing = (Native.getLong(at + 8L * last) ^ words[last]) & ~(-1L << (8 * length));
      for (int i = 0; i < last; i++) {
        differing |= Native.getLong(at + 8L * i) ^ words[i];
      }
      return differing == 0;
    }
  }

  private final Context context;
  private final Expected expected;
  private final boolean isNullable;
  private final int levelsLeft;

  /// Null for a value that is not read.
  private final @Nullable ColumnBuilder to;

  private final List<PlainParser> stored = new ArrayList<>();
  private final Map<String, PlainParser> members = new HashMap<>();
  private final Set<String> foldedNames = new HashSet<>();
  private final Map<String, Key> keys = new HashMap<>();
  private @Nullable PlainParser elements;
  private @Nullable Key firstKey;
  private boolean seen;

  /// @param end of the text
  static PlainParser ofRows(ColumnBuilder to, JsonReader.Rules rules, long end) {
    Context context =
        new Context(rules.origin() == JsonReader.Origin.GIVEN, rules.guess() != null, end);
    return new PlainParser(
        context,
        Fields.nullable("", ArrowType.Struct.INSTANCE, rules.schema().getFields()),
        to,
        Fields.MAX_DEPTH - 1);
  }

  /// @param field as the schema has it, of whose children the builder may have only some
  private PlainParser(
      Context context, @Nullable Field field, @Nullable ColumnBuilder to, int levelsLeft) {
    this.context = context;
    this.to = to;
    this.levelsLeft = levelsLeft;
    this.isNullable = to == null || to.field().isNullable();
    this.expected =
        field == null || (to == null && !context.checksUnread)
            ? Expected.ANYTHING
            : levelsLeft <= 0 ? Expected.ONLY_NULL : expected(field);
    if (field != null && expected == Expected.LIST) {
      elements =
          new PlainParser(
              context,
              field.getChildren().getFirst(),
              to == null ? null : to.child(0),
              levelsLeft - 1);
    } else if (field != null && expected == Expected.STRUCT) {
      addMembers(field.getChildren());
    }
  }

  private void addMembers(List<Field> fields) {
    Map<String, ColumnBuilder> builders = new HashMap<>();
    if (to != null) {
      to.children().forEach(child -> builders.put(child.field().getName(), child));
    }
    for (Field field : fields) {
      PlainParser member =
          new PlainParser(context, field, builders.get(field.getName()), levelsLeft - 1);
      members.put(field.getName(), member);
      foldedNames.add(Names.fold(field.getName()));
      if (member.to != null) {
        stored.add(member);
      }
    }
  }

  private static Expected expected(Field field) {
    return switch (Kind.of(field)) {
      case STRUCT -> Expected.STRUCT;
      case LIST -> Layout.of(field) == Layout.FIXED_LIST ? Expected.ONLY_NULL : Expected.LIST;
      case STRING -> Expected.STRING;
      case INTEGER ->
          Fields.type(field) instanceof ArrowType.Int type && type.getIsSigned()
              ? Expected.INTEGER
              : Expected.ONLY_NULL;
      case REAL -> Layout.width(field) >= Float.BYTES ? Expected.REAL : Expected.ONLY_NULL;
      case BOOLEAN -> Expected.BOOLEAN;
      default -> Expected.ONLY_NULL;
    };
  }

  /// False only for a member that is read, and that no object has had.
  boolean mayHaveSeen(String name) {
    PlainParser member = members.get(name);
    return member == null || member.to == null || member.seen;
  }

  /// Also passes over the blanks after it.
  long parseRow(long at) {
    long end = parseObject(at);
    return end == UNUSUAL ? UNUSUAL : Tokens.afterBlanks(end);
  }

  private long parse(long at) {
    if (Native.getInt(at) == Tokens.NULL) {
      return addNull() ? at + 4 : UNUSUAL;
    }
    return switch (expected) {
      case STRUCT -> parseObject(at);
      case LIST -> parseArray(at);
      case STRING -> PlainScalars.string(at, to);
      case INTEGER -> PlainScalars.integer(at, to);
      case REAL -> PlainScalars.real(at, to);
      case BOOLEAN -> PlainScalars.bool(at, to);
      case ANYTHING -> Tokens.afterValue(at, levelsLeft);
      case ONLY_NULL -> UNUSUAL;
    };
  }

  private boolean addNull() {
    if (to != null) {
      to.addNull();
    }
    return isNullable;
  }

  private long parseArray(long start) {
    PlainParser each = elements;
    if (each == null || Native.getByte(start) != '[') {
      return UNUSUAL;
    }
    if (to != null) {
      to.addList(each.length(), true);
    }
    long at = Tokens.afterBlanks(start + 1);
    for (boolean more = Native.getByte(at) != ']'; more; ) {
      at = each.parse(at);
      if (at == UNUSUAL) {
        return UNUSUAL;
      }
      at = Tokens.afterBlanks(at);
      more = Native.getByte(at) == ',';
      at = more ? Tokens.afterBlanks(at + 1) : at;
    }
    return Native.getByte(at) == ']' ? at + 1 : UNUSUAL;
  }

  private int length() {
    return to == null ? -1 : to.length();
  }

  private long parseObject(long start) {
    if (Native.getByte(start) != '{') {
      return UNUSUAL;
    }
    int row = length();
    int found = 0;
    Key previous = null;
    long at = Tokens.afterBlanks(start + 1);
    for (boolean more = Native.getByte(at) != '}'; more; ) {
      Key key = previous == null ? firstKey : previous.next;
      if (key == null || key.length > context.end - at || !key.isAt(at)) {
        key = find(at, previous);
      }
      // A member that is as long as its struct will be has come twice.
      if (key == null || key.value.length() > row) {
        return UNUSUAL;
      }
      at = key.value.parse(Tokens.afterBlanks(at + key.length));
      if (at == UNUSUAL) {
        return UNUSUAL;
      }
      found += key.value.to == null ? 0 : 1;
      previous = key;
      at = Tokens.afterBlanks(at);
      more = Native.getByte(at) == ',';
      at = more ? Tokens.afterBlanks(at + 1) : at;
    }
    if (Native.getByte(at) != '}' || (found < stored.size() && !addMissing(row))) {
      return UNUSUAL;
    }
    if (to != null) {
      to.addStruct(true);
    }
    return at + 1;
  }

  private boolean addMissing(int row) {
    for (PlainParser member : stored) {
      if (member.length() == row && !member.addNull()) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Key find(long at, @Nullable Key previous) {
    long end = Tokens.afterKey(at);
    if (end == UNUSUAL || keys.size() > MOST_KEYS) {
      return null;
    }
    String written = new String(Bytes.read(at, (int) (end - at)), UTF_8);
    Key key =
        keys.computeIfAbsent(
            written, _ -> newKey(at, end, written.substring(1, written.lastIndexOf('"'))));
    if (previous == null) {
      firstKey = key;
    } else {
      previous.next = key;
    }
    return key;
  }

  private @Nullable Key newKey(long start, long end, String name) {
    PlainParser member = members.get(name);
    if (name.contains("\\")
        || (member == null && (!context.isGiven || foldedNames.contains(Names.fold(name))))) {
      return null;
    }
    member = member != null ? member : new PlainParser(context, null, null, levelsLeft - 1);
    member.seen = true;
    return new Key(start, end, member);
  }
}
