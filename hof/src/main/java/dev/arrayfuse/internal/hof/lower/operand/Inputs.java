package dev.arrayfuse.internal.hof.lower.operand;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.hof.hash.Table;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Source.Part;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.text.Texts;
import dev.arrayfuse.internal.hof.lower.value.ArrayAccess;
import dev.arrayfuse.internal.hof.lower.value.Coded;
import dev.arrayfuse.internal.hof.lower.value.ConstantInput;
import dev.arrayfuse.internal.hof.lower.value.ConstantInputs;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Contents.Slot;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Fields;
import dev.arrayfuse.internal.hof.lower.value.IrTypes;
import dev.arrayfuse.internal.hof.lower.value.Leaf;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Origin;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.WideDecimal;
import dev.arrayfuse.internal.hof.math.Int128;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Columns and parameters, as reads of their buffers.
public final class Inputs {
  /// A column or a part of one, and how its buffers are read at the current position.
  private record Place(int slot, List<Integer> path, Function<Source, Value> reader) {
    Source source(Part part, Storage storage) {
      return new Source.Input(slot, path, part, storage);
    }

    Value load(Part part, Storage storage) {
      return reader.apply(source(part, storage));
    }

    Place child(int index, Function<Source, Value> childReader) {
      return new Place(slot, Stream.concat(path.stream(), Stream.of(index)).toList(), childReader);
    }
  }

  private record TextReader(Builder ir, Place text, Value start) implements Texts.Reader {
    @Override
    public Value word(int number, boolean fromEnd) {
      return text.child(number, text.reader())
          .load(fromEnd ? Part.TAIL_WORDS : Part.HEAD_WORDS, Storage.I64);
    }

    @Override
    public Value byteAhead(Domain walk, int offset) {
      return text.child(0, source -> ir.read(walk, source, ir.add(start, ir.i32(offset))))
          .load(Part.VALUES, Storage.I8);
    }
  }

  private final Builder ir;
  private final Set<Integer> columns = new HashSet<>();
  private final ArrayAccess arrays;
  private final Texts texts;
  private final Set<Value> emptyWhenDropped = new HashSet<>();

  private final ConstantInputs constants;
  private final Set<Leaf> encoded;

  /// By a string's value, or by an array's contents.
  private final Map<Object, Coded> coded = new HashMap<>();

  Inputs(Builder ir, ArrayAccess arrays, Texts texts, ConstantInputs constants, Set<Leaf> encoded) {
    this.constants = constants;
    this.encoded = encoded;
    this.ir = ir;
    this.arrays = arrays;
    this.texts = texts;
  }

  /// A column. An array is empty in the rows that are not `kept`, so that no loop spends time on
  /// them.
  public Lowered column(int slot, DataType type, Value kept) {
    columns.add(slot);
    Lowered column =
        read(
            new Place(slot, List.of(), source -> ir.read(ir.rows(), source, ir.i32(0))),
            type,
            kept);
    if (column instanceof Elements array) {
      emptyWhenDropped.add(array.contents().length());
    }
    return column;
  }

  /// Whether that length is known to be 0 in the rows that the filter drops.
  public boolean isEmptyWhenDropped(Value length) {
    return emptyWhenDropped.contains(length);
  }

  public Value rowNumber() {
    return ir.add(
        ir.gather(Source.Input.FIRST_ROW, ir.i32(0)), ir.convert(ir.index(ir.rows()), Lane.I64));
  }

  public Lowered parameter(int slot, DataType type) {
    return read(
        new Place(slot, List.of(), source -> ir.gather(source, ir.i32(0))), type, ir.bool(true));
  }

  /// A part of a table, each of whose buffers `reader` reads.
  public Lowered child(int slot, int child, DataType type, Function<Source, Value> reader) {
    return read(new Place(slot, List.of(child), reader), type, ir.bool(true));
  }

  /// What an expression gives for the entry with that index, read from the table of all entries.
  public Lowered entry(ConstantInput.Entries entries, Value code) {
    int slot = constants.slot(entries);
    Lowered value =
        child(slot, Table.VALUES, entries.expr().type(), source -> ir.gather(source, code));
    if (identity(value) != null) {
      coded.put(identity(value), new Coded(entries, code, slot));
    }
    return value.with(
        value.valid(),
        ir.gather(new Source.Input(slot, List.of(Table.FAILED), Part.VALUES, Storage.BIT), code));
  }

  /// Null unless it is a string or an array from [#entry].
  public @Nullable Coded coded(Lowered value) {
    return coded.get(identity(value));
  }

  private static @Nullable Object identity(Lowered value) {
    return value instanceof Elements array
        ? array.contents()
        : value instanceof Scalar(Value own, _, _) && own.lane() == Lane.TEXT ? own : null;
  }

  private Lowered read(Place place, DataType type, Value kept) {
    Value never = ir.bool(false);
    if (type == Simple.VOID) {
      return new Scalar(never, never, never);
    }
    Leaf leaf = new Leaf(place.slot(), place.path());
    if (encoded.contains(leaf)) {
      Lowered entry =
          entry(
              new ConstantInput.Entries(leaf, new Expr.Column(0, type)),
              place.load(Part.CODES, Storage.I32));
      return entry.with(ir.and(place.load(Part.CODE_VALIDITY, Storage.BIT), entry.valid()), never);
    }
    Value valid = place.load(Part.VALIDITY, Storage.BIT);
    if (type instanceof DataType.Struct(List<DataType.Field> fields)) {
      return new Fields(
          IntStream.range(0, fields.size())
              .mapToObj(i -> read(place.child(i, place.reader()), fields.get(i).type(), kept))
              .toList(),
          valid,
          never);
    }
    if (IrTypes.isWideDecimal(type)) {
      return new WideDecimal(
          Int128.ofWords(
              ir, place.load(Part.HIGH_WORDS, Storage.I64), place.load(Part.VALUES, Storage.I64)),
          valid,
          never);
    }
    DataType element = IrTypes.element(type);
    if (element == null) {
      return new Scalar(scalar(place, type), valid, never);
    }
    Value start = place.load(Part.STARTS, Storage.I32);
    Value length = ir.select(kept, place.load(Part.LENGTHS, Storage.I32), ir.i32(0));
    Function<Value, Slot> slots =
        index ->
            new Slot(
                ir.bool(true), read(element(place, start, length, index), element, ir.bool(true)));
    return new Elements(
        new Contents(length, start.domain(), false, Origin.NONE, slots), valid, never, true);
  }

  private Value scalar(Place place, DataType type) {
    if (IrTypes.isText(type)) {
      Value start = place.load(Part.STARTS, Storage.I32);
      Value length = place.load(Part.LENGTHS, Storage.I32);
      Value base = ir.gather(place.source(Part.ADDRESS, Storage.I64), ir.i32(0));
      Value text =
          texts.input(
              ir.add(base, ir.convert(start, Lane.I64)),
              length,
              index -> element(place, start, length, index).load(Part.VALUES, Storage.I8));
      if (columns.contains(place.slot())) {
        texts.addReader(text, new TextReader(ir, place, start));
      }
      return text;
    }

    return place.load(Part.VALUES, IrTypes.storage(type));
  }

  private Place element(Place list, Value start, Value length, Value index) {
    return list.child(0, source -> arrays.load(source, start, length, index));
  }
}
