package dev.arrayfuse.internal.io.column;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.MisfitException;
import dev.arrayfuse.internal.columnar.Shape;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/// Copies values to a column of a related type. A value that would change is a [MisfitException].
public final class Conversions {
  /// Adds one row of a column to a builder.
  public interface RowCopier {
    void copy(int row);
  }

  private Conversions() {}

  /// Whether the buffers of a `from` column can serve as a `to` column as they are.
  public static boolean isIdentity(Field from, Field to) {
    boolean sameEncoding =
        (from.getDictionary() == null || to.getDictionary() == null)
            ? Objects.equals(from.getDictionary(), to.getDictionary())
            : from.getDictionary().getIndexType().equals(to.getDictionary().getIndexType());
    if (!sameEncoding
        || !Fields.type(from).equals(Fields.type(to))
        || (from.isNullable() && !to.isNullable())
        || from.getChildren().size() != to.getChildren().size()) {
      return false;
    }
    List<Field> fromParts = parts(from);
    List<Field> toParts = parts(to);
    for (int i = 0; i < fromParts.size(); i++) {
      boolean sameName = fromParts.get(i).getName().equals(toParts.get(i).getName());
      if (!isIdentity(fromParts.get(i), toParts.get(i))
          || (Kind.of(to) == Kind.STRUCT && !sameName)) {
        return false;
      }
    }
    return true;
  }

  /// A field's children; for a map, its key and value.
  public static List<Field> parts(Field field) {
    return Fields.type(field) instanceof ArrowType.Map
        ? field.getChildren().getFirst().getChildren()
        : field.getChildren();
  }

  /// Whether the types are related, so that only a value can stand in the way.
  public static boolean isPossible(Field encoded, Field to) {
    Field from = Fields.decoded(encoded);
    Kind kind = Kind.of(from);
    if (kind == Kind.NULL || (kind.isNumber() && Kind.of(to).isNumber())) {
      return true;
    }
    if (kind != Kind.of(to)) {
      return isText(kind) && isText(Kind.of(to));
    }
    return switch (kind) {
      case UNION -> false;
      case INTERVAL -> Fields.type(from).equals(Fields.type(to));
      case TIMESTAMP -> hasZone(from) == hasZone(to);
      case LIST, MAP ->
          isPossible(parts(from).getFirst(), parts(to).getFirst())
              && isPossible(parts(from).getLast(), parts(to).getLast());
      case STRUCT -> areMembersPossible(from.getChildren(), to.getChildren());
      default -> true;
    };
  }

  private static boolean areMembersPossible(List<Field> from, List<Field> to) {
    int[] origins = Names.match(to, from);
    for (int i = 0; i < origins.length; i++) {
      if (origins[i] == Names.AMBIGUOUS
          || (origins[i] >= 0 && !isPossible(from.get(origins[i]), to.get(i)))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isText(Kind kind) {
    return kind == Kind.STRING || kind == Kind.BINARY;
  }

  private static boolean hasZone(Field timestamp) {
    return Shape.hasZone((ArrowType.Timestamp) Fields.type(timestamp));
  }

  /// A copier for types that [#isPossible] allows.
  public static RowCopier copier(Column from, ColumnBuilder to) {
    RowCopier values = valueCopier(from, to);
    return row -> {
      if (from.isNull(row)) {
        addNull(to);
      } else {
        values.copy(row);
      }
    };
  }

  /// Adds a null that is a value of the data, which a field that is not nullable refuses.
  public static void addNull(ColumnBuilder to) {
    if (!to.field().isNullable()) {
      throw new MisfitException("`" + to.field().getName() + "` cannot be null");
    }
    to.addNull();
  }

  private static RowCopier valueCopier(Column from, ColumnBuilder to) {
    if (from.shape().isIndirect()) {
      RowCopier target =
          copier(from.dictionary() != null ? from.dictionary() : from.children().getLast(), to);
      return row -> target.copy(from.targetRow(row));
    }
    return switch (from.kind()) {
      case NULL, UNION -> _ -> addNull(to);
      case BOOLEAN -> row -> to.addBits(from.bool(row) ? 1 : 0);
      case INTEGER ->
          from.shape().isUnsigned() && from.width() == 8
              ? row -> Numbers.add(new BigDecimal(Scalars.format(from, row)), to)
              : row -> Numbers.add(from.integer(row), to);
      case REAL -> row -> Numbers.add(from.real(row), to);
      case DECIMAL -> row -> Numbers.add(from.decimal(row), to);
      case STRING, BINARY, INTERVAL -> row -> to.addBytes(from.bytes(row));
      case DATE, TIME, TIMESTAMP, DURATION -> {
        long fromTicks = Temporals.ticks(from.type());
        long toTicks = Temporals.ticks(to.type());
        yield row ->
            to.addBits(Temporals.fit(Temporals.rescale(from.integer(row), fromTicks, toTicks), to));
      }
      case LIST -> listCopier(from, to, copier(from.child(0), to.child(0)));
      case MAP -> listCopier(from, to, structCopier(from.child(0), to.child(0), false));
      case STRUCT -> structCopier(from, to, true);
    };
  }

  private static RowCopier listCopier(Column from, ColumnBuilder to, RowCopier elements) {
    return row -> {
      to.addList(to.child(0).length(), true);
      for (int element = from.start(row), end = from.end(row); element < end; element++) {
        elements.copy(element);
      }
    };
  }

  private static RowCopier structCopier(Column from, ColumnBuilder to, boolean byName) {
    RowCopier[] members = new RowCopier[to.children().size()];
    int[] origins = Names.match(to.field().getChildren(), from.field().getChildren());
    for (int i = 0; i < members.length; i++) {
      ColumnBuilder member = to.child(i);
      int index = byName ? origins[i] : i;
      members[i] = index < 0 ? _ -> addNull(member) : copier(from.child(index), member);
    }
    return row -> {
      to.addStruct(true);
      for (RowCopier member : members) {
        member.copy(row);
      }
    };
  }
}
