package dev.arrayfuse.internal.hof.lower.object;

import static java.lang.invoke.MethodType.methodType;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Routine;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.value.ArrayAccess;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Contents.Slot;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Fields;
import dev.arrayfuse.internal.hof.lower.value.IrTypes;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Origin;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.Sweep;
import dev.arrayfuse.internal.hof.lower.value.WideDecimal;
import dev.arrayfuse.internal.hof.math.Int128;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/// Converts between lowered values and the boxed ones that scalar methods take and return.
public final class Boxes {

  private final Builder ir;
  private final ArrayAccess arrays;
  private final Invoker invoker;

  /// The lists that contents were made from, so that a chain of calls takes none apart.
  private final Map<Contents, Value> lists = new HashMap<>();

  /// The same for strings.
  private final Map<Value, Value> texts = new HashMap<>();

  private final Map<List<Class<?>>, Routine> conversions = new HashMap<>();

  public Boxes(Builder ir, ArrayAccess arrays) {
    this.ir = ir;
    this.arrays = arrays;
    invoker = new Invoker(ir);
  }

  /// A `REF` that is null where the value is.
  public Value box(Lowered value, DataType type) {
    Value none = ir.constant(Lane.REF, 0);
    if (value.valid().isConstant(0)) {
      return none;
    }
    return switch (value) {
      case Scalar(Value text, Value valid, _) when text.lane() == Lane.TEXT ->
          texts.containsKey(text)
              ? ir.select(valid, texts.get(text), none)
              : invoker.helper(BoxingMethods.TEXT, valid, text);
      case Scalar scalar when type instanceof DataType.Decimal decimal ->
          box(
              new WideDecimal(Int128.of(ir, scalar.value()), value.valid(), value.failed()),
              decimal);
      case WideDecimal(Int128 unscaled, Value valid, _) ->
          invoker.helper(
              BoxingMethods.DECIMAL,
              valid,
              unscaled.high(),
              unscaled.low(),
              ir.i32(((DataType.Decimal) type).scale()));
      case Scalar scalar ->
          ir.invoke(
              conversion(primitive(type), Object.class), List.of(scalar.value()), value.valid());
      case Elements array ->
          ir.select(
              value.valid(),
              list(array.contents(), Objects.requireNonNull(IrTypes.element(type))),
              none);
      case Fields struct -> {
        List<DataType.Field> fields = ((DataType.Struct) type).fields();
        List<Value> boxed =
            IntStream.range(0, fields.size())
                .mapToObj(i -> box(struct.fields().get(i), fields.get(i).type()))
                .toList();
        yield Variadic.of(ir, BoxingMethods.STRUCT, boxed, value.valid()).invoke(ir, value.valid());
      }
    };
  }

  /// The value that a `REF` holds, with its validity and failure.
  public Lowered unbox(Scalar boxed, DataType type) {
    Value object = boxed.value();
    Value valid = boxed.valid();
    DataType element = IrTypes.element(type);
    if (element != null) {
      Contents contents =
          new Contents(
              invoker.helper(BoxingMethods.SIZE, valid, object),
              object.domain().inner(valid.domain()),
              false,
              Origin.NONE,
              index ->
                  new Slot(
                      ir.bool(true),
                      unbox(
                          invoker.nullableHelper(BoxingMethods.ITEM, valid, object, index),
                          element)));
      lists.put(
          contents,
          ir.select(
              valid,
              object,
              ir.invoke(
                  Routine.boxing(MethodHandles.constant(Object.class, List.of())),
                  List.of(),
                  ir.bool(true))));
      return new Elements(contents, valid, boxed.failed(), true);
    }
    if (type instanceof DataType.Struct(List<DataType.Field> fields)) {
      return new Fields(
          IntStream.range(0, fields.size())
              .mapToObj(
                  i ->
                      unbox(
                          invoker.nullableHelper(BoxingMethods.ITEM, valid, object, ir.i32(i)),
                          fields.get(i).type()))
              .toList(),
          valid,
          boxed.failed());
    }
    if (type == Simple.VOID) {
      return new Scalar(ir.bool(false), ir.bool(false), boxed.failed());
    }
    if (IrTypes.isWideDecimal(type)) {
      return new WideDecimal(
          Int128.ofWords(
              ir,
              invoker.helper(BoxingMethods.HIGH_WORD, valid, object),
              invoker.helper(BoxingMethods.LOW_WORD, valid, object)),
          valid,
          boxed.failed());
    }
    if (IrTypes.isText(type)) {
      Value text = invoker.helper(BoxingMethods.VIEW, valid, object);
      texts.putIfAbsent(text, object);
      return new Scalar(text, valid, boxed.failed());
    }
    Value value =
        type instanceof DataType.Decimal
            ? invoker.helper(BoxingMethods.LOW_WORD, valid, object)
            : ir.invoke(conversion(Object.class, primitive(type)), List.of(object), valid);
    return new Scalar(value, valid, boxed.failed());
  }

  /// A string that is known before the run, which copies it to native memory once.
  public Value constant(Text text) {
    Routine routine = Routine.boxing(MethodHandles.constant(Object.class, text));
    Value object = ir.invoke(routine, List.of(), ir.bool(true));
    Value address = invoker.helper(BoxingMethods.VIEW, ir.bool(true), object).parts().getFirst();
    Value span = ir.span(address, ir.i32(text.length()));
    texts.put(span, object);
    return span;
  }

  /// Whether the contents are those of a list that exists already.
  public boolean isBoxed(Contents contents) {
    return lists.containsKey(contents)
        || (contents.choice() instanceof Contents.Choice(_, Contents then, Contents otherwise)
            && isBoxed(then)
            && isBoxed(otherwise));
  }

  /// Notes that two contents have the same elements, the second's in a list.
  public void sameList(Contents contents, Contents boxed) {
    lists.put(contents, Objects.requireNonNull(lists.get(boxed)));
  }

  private Value list(Contents contents, DataType element) {
    Value known = lists.get(contents);
    if (known != null) {
      return known;
    }
    if (contents.choice()
            instanceof Contents.Choice(Value condition, Contents then, Contents otherwise)
        && isBoxed(contents)) {
      return ir.select(condition, list(then, element), list(otherwise, element));
    }
    Sweep sweep = arrays.sweep(contents, contents.level());
    return sweep.list(box(sweep.element(), element));
  }

  private Routine conversion(Class<?> from, Class<?> to) {
    return conversions.computeIfAbsent(
        List.of(from, to),
        _ -> Routine.boxing(MethodHandles.identity(Object.class).asType(methodType(to, from))));
  }

  private static Class<?> primitive(DataType type) {
    Storage storage = IrTypes.storage(type);
    return switch (storage) {
      case BIT -> boolean.class;
      case I8 -> byte.class;
      case I16 -> short.class;
      case I32 -> int.class;
      case I64 -> long.class;
      case F32 -> float.class;
      case F64 -> double.class;
    };
  }
}
