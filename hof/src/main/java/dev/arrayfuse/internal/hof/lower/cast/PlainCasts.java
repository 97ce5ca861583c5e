package dev.arrayfuse.internal.hof.lower.cast;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.hof.lower.number.DecimalArithmetic;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.Contents.Slot;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Fields;
import dev.arrayfuse.internal.hof.lower.value.IrTypes;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.WideDecimal;
import java.util.List;
import java.util.stream.IntStream;

/// The casts that need no scalar method. A result has the validity and failure of the cast alone.
public record PlainCasts(Toolkit kit, DecimalArithmetic decimals) {
  /// Whether the cast changes nothing but booleans, numbers and names, at any depth of arrays and
  /// structs.
  public static boolean isPlain(DataType from, DataType to) {
    if (from instanceof DataType.Array(DataType source)
        && to instanceof DataType.Array(DataType target)) {
      return isPlain(source, target);
    }
    if (from instanceof DataType.Struct(var sources)
        && to instanceof DataType.Struct(var targets)) {
      return IntStream.range(0, sources.size())
          .allMatch(i -> isPlain(sources.get(i).type(), targets.get(i).type()));
    }
    return from.equals(to)
        || (IrTypes.isText(from) && IrTypes.isText(to))
        || from == Simple.VOID
        || (IrTypes.isPlain(from) && IrTypes.isPlain(to))
        || DecimalArithmetic.casts(from, to);
  }

  /// The types must be [#isPlain].
  public Lowered cast(Lowered value, DataType from, DataType to, Mode mode) {
    if (from.equals(to) || IrTypes.isText(from)) {
      return value;
    }
    if (from == Simple.VOID) {
      return kit.literals().of(null, to);
    }
    return switch (value) {
      case WideDecimal _ -> decimals.cast(value, from, to, mode);
      case Scalar _ when DecimalArithmetic.casts(from, to) -> decimals.cast(value, from, to, mode);
      case Scalar scalar ->
          kit.arithmetic().cast(scalar.value(), IrTypes.storage(from), IrTypes.storage(to), mode);
      case Elements array -> {
        DataType source = ((DataType.Array) from).element();
        DataType target = ((DataType.Array) to).element();
        Elements cast =
            kit.arrays()
                .map(
                    array,
                    kit.ir().call(),
                    false,
                    array.contents().origin(),
                    (element, _, _) ->
                        new Slot(kit.ir().bool(true), castPart(element, source, target, mode)));
        // Wider integers have the same keys in a hash table.
        boolean widens =
            Types.isInteger(source)
                && Types.isInteger(target)
                && IrTypes.storage(source).bits() < IrTypes.storage(target).bits();
        yield kit.constants()
            .remember(cast, widens ? kit.constants().source(array.contents()) : null);
      }
      case Fields struct -> {
        List<DataType.Field> sources = ((DataType.Struct) from).fields();
        List<DataType.Field> targets = ((DataType.Struct) to).fields();
        List<Lowered> fields =
            IntStream.range(0, sources.size())
                .mapToObj(
                    i ->
                        castPart(
                            struct.fields().get(i),
                            sources.get(i).type(),
                            targets.get(i).type(),
                            mode))
                .toList();
        yield kit.choices()
            .failingAlso(
                kit.literals().struct(fields),
                fields.stream().map(Lowered::failed).reduce(kit.ir().bool(false), kit.ir()::or));
      }
    };
  }

  private Lowered castPart(Lowered part, DataType from, DataType to, Mode mode) {
    return kit.choices().strict(List.of(part), cast(part, from, to, mode));
  }
}
