package dev.arrayfuse.internal.hof.lower.collection;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.hof.hash.BoxedKeys;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.collection.HashTables.Hashed;
import dev.arrayfuse.internal.hof.lower.object.BoxingMethods;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.ArrayAccess;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Contents.Slot;
import dev.arrayfuse.internal.hof.lower.value.Fields;
import dev.arrayfuse.internal.hof.lower.value.IrTypes;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.Sweep;
import org.jspecify.annotations.Nullable;

/// Looks for a value in an array or a map that is not null. One that is searched for many values is
/// hashed, and any other is scanned. Each result has the validity and failure of the function
/// alone.
public final class Searches {
  /// Where a search will run.
  public enum Place {
    ANY,
    /// It can only probe a table of words that was built before the run, and scans all else.
    DEVICE,
    /// Only the CPU has what it is a part of.
    HOST
  }

  /// Keys that are objects are worth hashing only in an array longer than this.
  private static final int LONGEST_SCANNED = 32;

  private final Toolkit kit;
  private final Builder ir;
  private final ArrayAccess arrays;
  private final HashTables tables;
  private final Place place;

  /// An array, or a map as its entries.
  private record Haystack(Contents contents, DataType keyType, boolean isMap) {
    Lowered key(Lowered element) {
      return isMap ? ((Fields) element).fields().getFirst() : element;
    }
  }

  /// The slot of the first match, or none, and whether any key is null.
  public record Match(Value slot, Value exists, Value hasNull) {}

  public Searches(Toolkit kit) {
    this(kit, kit.forDevice() ? Place.DEVICE : Place.ANY);
  }

  public Searches(Toolkit kit, Place place) {
    this.place = place;
    this.kit = kit;
    ir = kit.ir();
    arrays = kit.arrays();
    tables = new HashTables(kit);
  }

  /// `array_contains` or `map_contains_key`.
  public Scalar contains(Contents contents, DataType type, Lowered wanted) {
    Match match = search(contents, type, wanted);
    return new Scalar(
        match.exists(), ir.or(match.exists(), ir.not(match.hasNull())), ir.bool(false));
  }

  /// `array_position`.
  public Scalar position(Contents contents, DataType type, Lowered wanted) {
    Haystack array = haystack(contents, type, wanted);
    Value slot = search(array, wanted).slot();
    Value ordinal = ir.add(arrays.rank(array.contents(), slot), ir.i32(1));
    return Scalar.of(ir, ir.convert(ir.select(ir.isFound(slot), ordinal, ir.i32(0)), Lane.I64));
  }

  /// `map[key]`.
  public Lowered item(Contents contents, DataType type, Lowered wanted) {
    Haystack map = haystack(contents, type, wanted);
    Value slot = search(map, wanted).slot();
    Lowered value = ((Fields) map.contents().at(slot).element()).fields().getLast();
    return value.with(ir.and(ir.isFound(slot), value.valid()), ir.bool(false));
  }

  Match search(Contents contents, DataType type, Lowered wanted) {
    return search(haystack(contents, type, wanted), wanted);
  }

  private Haystack haystack(Contents contents, DataType type, Lowered wanted) {
    Contents source = arrays.hoisted(contents, wanted.level());
    return type instanceof DataType.MapOf map
        ? new Haystack(source, map.key(), true)
        : new Haystack(source, ((DataType.Array) type).element(), false);
  }

  private Match search(Haystack haystack, Lowered wanted) {
    Contents contents = haystack.contents();
    // SIMD compares a few numbers sooner than it probes, but not a few strings.
    boolean probesStrings =
        place == Place.HOST
            && IrTypes.isText(haystack.keyType())
            && kit.constants().source(contents) != null;
    if (contents.length().node() instanceof Node.Constant(long length)
        && contents.origin().chain() == 0
        && contents.origin().arrangements() == 0
        && !probesStrings) {
      return unrolled(haystack, (int) length, wanted);
    }
    Match hashed =
        wanted.level().depth() > contents.level().depth() ? hashed(haystack, wanted) : null;
    return hashed != null ? hashed : scanned(haystack, contents, wanted);
  }

  /// Null if the device must scan.
  private @Nullable Match hashed(Haystack haystack, Lowered wanted) {
    Expr source = kit.constants().source(haystack.contents());
    if (place == Place.DEVICE && (source == null || !BoxedKeys.isWord(haystack.keyType()))) {
      return null;
    }
    Hashed keys =
        source != null
            ? tables.prebuilt(kit.constants().tableSlot(source))
            : tables.build(haystack.contents(), haystack::key);
    if (keys == null) {
      return amongObjects(haystack, wanted);
    }
    Value slot = tables.find(keys, wanted, haystack.keyType());
    return new Match(slot, ir.isFound(slot), ir.isFound(keys.firstNull()));
  }

  /// Scans the short arrays, and boxes the keys of the long ones into a map.
  private Match amongObjects(Haystack haystack, Lowered wanted) {
    Contents all = haystack.contents();
    Value isShort = ir.le(all.length(), ir.i32(LONGEST_SCANNED));
    Value isLong = ir.not(isShort);
    Sweep sweep = arrays.sweep(onlyIf(isLong, all), all.level());
    // A dropped slot becomes a null, so that the list's indexes are those of the slots.
    Lowered key = haystack.key(sweep.element());
    Lowered kept = key.with(ir.and(sweep.keep(), key.valid()), key.failed());
    Value list = sweep.unfiltered().list(kit.boxes().box(kept, haystack.keyType()));
    Value probes = ir.and(isLong, wanted.valid());
    Value probed =
        kit.invoker()
            .helper(
                BoxingMethods.INDEX_OF,
                probes,
                kit.invoker().helper(BoxingMethods.INDEXES, isLong, list),
                kit.boxes().box(wanted.with(probes, wanted.failed()), haystack.keyType()));
    Value slot = ir.select(isShort, scanned(haystack, onlyIf(isShort, all), wanted).slot(), probed);
    return new Match(slot, ir.isFound(slot), hasNull(haystack));
  }

  private Contents onlyIf(Value condition, Contents contents) {

    Value length = ir.select(condition, contents.length(), ir.i32(0));
    return new Contents(
        length, contents.level(), contents.isSparse(), contents.origin(), contents::at);
  }

  private Match scanned(Haystack haystack, Contents contents, Lowered wanted) {
    Sweep sweep = arrays.sweep(contents, wanted.level(), contents.origin());
    Value matches = matches(haystack.key(sweep.element()), wanted);
    return new Match(sweep.first(matches), sweep.any(matches), hasNull(haystack));
  }

  private Value hasNull(Haystack haystack) {
    if (haystack.isMap()) {
      return ir.bool(false);
    }
    Sweep once = arrays.sweep(haystack.contents(), haystack.contents().level());
    return once.any(ir.not(once.element().valid()));
  }

  private Match unrolled(Haystack haystack, int length, Lowered wanted) {
    Value first = ir.i32(Reduction.NONE);
    Value exists = ir.bool(false);
    Value hasNull = ir.bool(false);
    for (int i = length - 1; i >= 0; i--) {
      Slot slot = haystack.contents().at(ir.i32(i));
      Lowered key = haystack.key(slot.element());
      Value matches = ir.and(slot.keep(), matches(key, wanted));
      first = ir.select(matches, ir.i32(i), first);
      exists = ir.or(exists, matches);
      hasNull = ir.or(hasNull, ir.and(slot.keep(), ir.not(key.valid())));
    }
    return new Match(first, exists, hasNull);
  }

  private Value matches(Lowered key, Lowered wanted) {
    return ir.and(key.valid(), kit.ordering().compare(key, wanted).equal());
  }
}
