package dev.arrayfuse.internal.hof.lower.collection;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.hof.hash.Chains;
import dev.arrayfuse.internal.hof.hash.LookupTable;
import dev.arrayfuse.internal.hof.hash.Table;
import dev.arrayfuse.internal.hof.ir.Arrangement;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.object.BoxingMethods;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.ConstantInput;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Contents.Slot;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Fields;
import dev.arrayfuse.internal.hof.lower.value.IrTypes;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Origin;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.Sweep;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Hash tables in the IR: their keys, their probes, and the two lookup functions.
public record HashTables(Toolkit kit) {
  /// Each takes a pass or two over the array.
  private static final int MOST_FIELDS = 12;

  /// A table's address, and the index of the first null, which it does not hold.
  public record Hashed(Value table, Value firstNull) {}

  /// The unboxed key of a value, or null if it has none: an `I64` that sorts as the value does, or
  /// the address and length of a string.
  @Nullable List<Value> key(Lowered value) {
    if (!(value instanceof Scalar(Value own, _, _))) {
      return null;
    }
    Builder ir = kit.ir();
    return switch (own.lane()) {
      case BOOL -> List.of(ir.select(own, ir.i64(1), ir.i64(0)));
      case I32, I64 -> List.of(ir.convert(own, Lane.I64));
      case F32, F64 -> List.of(ir.convert(kit.ordering().sortKey(own), Lane.I64));
      case TEXT -> own.parts();
      case REF -> null;
    };
  }

  /// With `0.0` for every `-0.0`, as a key comes back. It holds no array.
  Lowered normalized(Lowered key) {
    if (key instanceof Fields(List<Lowered> fields, Value valid, Value failed)) {
      return new Fields(fields.stream().map(this::normalized).toList(), valid, failed);
    }
    if (!(key instanceof Scalar(Value number, Value valid, Value failed))
        || !number.lane().isFloat()) {
      return key;
    }
    Value zero = kit.ir().number(number.lane(), 0);
    return new Scalar(kit.ir().select(kit.ir().eq(number, zero), zero, number), valid, failed);
  }

  /// Gives for a slot's index that of the first slot with an equal struct. Null if a field has no
  /// unboxed key.
  ///
  /// It takes one field after another: a table tells apart the pairs of that field and the index so
  /// far.
  @Nullable UnaryOperator<Value> firstEqual(Contents structs) {
    Builder ir = kit.ir();
    Sweep sweep = kit.arrays().sweep(structs, structs.level(), structs.origin());
    List<Lowered> leaves = leaves(sweep.element());
    if (leaves.size() > MOST_FIELDS || !leaves.stream().allMatch(leaf -> key(leaf) != null)) {
      return null;
    }
    Value always = ir.bool(true);
    // Until the first field, an index of 0 or 1 is as good as any.
    Value first = ir.select(leaves.getFirst().valid(), ir.i32(1), ir.i32(0));
    Value table = null;
    for (Lowered leaf : leaves.size() == 1 ? leaves : leaves.subList(1, leaves.size())) {
      List<Value> key = Objects.requireNonNull(key(leaf));
      boolean isNarrow =
          key.size() == 1 && ((Scalar) leaf).value().lane().storage().bits() <= Integer.SIZE;
      Value code =
          isNarrow
              ? ir.convert(key.getFirst(), Lane.I32)
              : ir.listed(sweep.arrange(Arrangement.TABLE, leaf.valid(), key), sweep.index());
      Value marked =
          ir.select(
              leaf.valid(),
              ir.or(
                  ir.shift(Op.SHL, ir.convert(code, Lane.I64), Integer.SIZE),
                  ir.i64(1L << (Integer.SIZE - 1))),
              ir.i64(0));
      table =
          sweep.arrange(
              Arrangement.TABLE, always, List.of(ir.or(marked, ir.convert(first, Lane.I64))));
      first = ir.listed(table, sweep.index());
    }
    Value last = Objects.requireNonNull(table);
    return index -> ir.listed(last, index);
  }

  /// A struct counts as a boolean that is null where it is, and then its fields, which are null
  /// there too.
  private List<Lowered> leaves(Lowered value) {
    if (!(value instanceof Fields struct)) {
      return List.of(value);
    }
    List<Lowered> leaves =
        new ArrayList<>(List.of(new Scalar(struct.valid(), struct.valid(), struct.failed())));
    struct
        .fields()
        .forEach(
            field ->
                leaves.addAll(
                    leaves(
                        field.with(kit.ir().and(struct.valid(), field.valid()), field.failed()))));
    return leaves;
  }

  /// The table that was built before the run for a slot.
  Hashed prebuilt(int slot) {
    Builder ir = kit.ir();
    return new Hashed(
        ir.gather(part(slot, Table.WORDS, Storage.I64), ir.i32(Chains.ADDRESS_WORD)),
        ir.gather(part(slot, Table.FIRST_NULL, Storage.I32), ir.i32(0)));
  }

  /// A table for each array, or null if the keys are objects.
  @Nullable Hashed build(Contents contents, Function<Lowered, Lowered> keyOf) {
    Sweep sweep = kit.arrays().sweep(contents, contents.level());
    Lowered element = keyOf.apply(sweep.element());
    List<Value> key = key(element);
    return key == null
        ? null
        : new Hashed(
            sweep.arrange(Arrangement.TABLE, element.valid(), key),
            sweep.first(kit.ir().not(element.valid())));
  }

  /// The index of the first key that equals a value. It is garbage, or none, for a null.
  Value find(Hashed keys, Lowered wanted, DataType type) {
    Builder ir = kit.ir();
    List<Value> key = key(wanted);
    return key != null
        ? ir.find(keys.table(), key)
        : kit.invoker()
            .helper(
                BoxingMethods.FIND, wanted.valid(), keys.table(), kit.boxes().box(wanted, type));
  }

  /// `lookup` or, if `all` is true, `lookup_all`.
  public Lowered lookup(
      LookupTable table, Lowered key, DataType keyType, boolean all, DeviceTexts onDevice) {
    Builder ir = kit.ir();
    int slot = kit.constants().slot(new ConstantInput.Hashed(table));
    DeviceTexts.Probe probe =
        IrTypes.isText(keyType)
            ? onDevice.probe(
                ir.gather(part(slot, Table.FINGERPRINTS, Storage.I64), ir.i32(Chains.ADDRESS_WORD)),
                key,
                index ->
                    kit.inputs()
                        .child(slot, Table.KEYS, keyType, source -> ir.gather(source, index)))
            : null;
    Value failed =
        probe == null ? key.failed() : ir.or(key.failed(), ir.and(key.valid(), probe.doubt()));
    // Whatever is gathered from no index is zero, so a miss is a null or has no matches.
    Value start =
        ir.select(
            key.valid(),
            probe == null ? find(prebuilt(slot), key, keyType) : probe.index(),
            ir.i32(Reduction.NONE));
    if (!all) {
      Lowered first = value(table, slot, source -> ir.gather(source, start));
      return first.with(first.valid(), failed);
    }
    Value count = ir.gather(part(slot, Table.MATCHES, Storage.I32), start);
    Function<Value, Slot> matches =
        index ->
            new Slot(
                ir.bool(true),
                value(table, slot, source -> kit.arrays().load(source, start, count, index)));
    return new Elements(
        new Contents(count, start.domain(), false, Origin.NONE, matches),
        ir.bool(true),
        failed,
        true);
  }

  private Lowered value(LookupTable table, int slot, Function<Source, Value> reader) {
    return kit.inputs().child(slot, Table.VALUES, table.valueType(), reader);
  }

  private static Source part(int slot, int part, Storage storage) {
    return new Source.Input(slot, List.of(part), Source.Part.VALUES, storage);
  }
}
