package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.gpu.DeviceCopies.Copy;
import dev.arrayfuse.internal.gpu.DeviceCopies.Region;
import dev.arrayfuse.internal.gpu.kernel.KernelPlan;
import dev.arrayfuse.internal.gpu.kernel.KernelPlan.Form;
import dev.arrayfuse.internal.hof.backend.Batch;
import dev.arrayfuse.internal.hof.backend.Resident;
import dev.arrayfuse.internal.hof.backend.RowBlocks;
import dev.arrayfuse.internal.hof.backend.Tally;
import dev.arrayfuse.internal.hof.ir.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Finds the memory behind each input of one plan, and the copy that the device keeps of it.
final class InputSupply implements AutoCloseable {
  /// A smaller constant costs nothing in the transfer that every batch begins with.
  private static final long SMALLEST_KEPT_CONSTANT = 4096;

  /// What a batch has for one input.
  ///
  /// @param size what belongs in the input's cell for that
  /// @param region all that must be on the device, with the buffer somewhere in it
  record Supply(
      KernelPlan.Input input, InputBuffer buffer, long size, Region region, @Nullable Copy copy) {}

  private record Constant(Object identity, Copy copy) {}

  private final List<KernelPlan.Input> inputs;
  private final DeviceCopies copies;
  private final Map<Integer, Constant> constants = new HashMap<>();

  InputSupply(List<KernelPlan.Input> inputs, DeviceCopies copies) {
    this.inputs = inputs;
    this.copies = copies;
  }

  /// See [dev.arrayfuse.internal.hof.backend.Executable#keep].
  boolean keep(Resident rows, Tally tally) {
    List<KernelPlan.Input> own = inputs.stream().filter(input -> rows.has(input.source())).toList();
    Set<Region> regions =
        own.stream()
            .map(input -> region(input, whole(input, rows)))
            .filter(region -> region.bytes() > 0)
            .collect(Collectors.toSet());
    boolean fits =
        own.stream().allMatch(KernelPlan.Input::hasOwnBuffer)
            && copies.reserve(rows.residency(), regions);
    if (!fits) {
      tally.bytesNotResident().add(regions.stream().mapToLong(Region::bytes).sum());
    }
    return fits;
  }

  List<Supply> of(Batch batch) {
    return inputs.stream().map(input -> supply(input, batch)).toList();
  }

  private Supply supply(KernelPlan.Input input, Batch batch) {
    Resident rows = batch.resident();
    InputBuffer buffer = batch.input(input.index());
    long size = input.form() == Form.BLOCK_STARTS ? 1 : buffer.count();
    if (rows == null || !rows.has(input.source())) {
      Region region = region(input, buffer);
      return new Supply(
          input,
          buffer,
          size,
          region,
          constant(input, batch.constant(input.index()), region.bytes()));
    }
    InputBuffer whole = whole(input, rows);
    if (blocks(input, rows) != null) {
      boolean isValues = input.form() == Form.BLOCKS;
      buffer =
          isValues
              ? whole
              : new InputBuffer(
                  whole.address() + Storage.I32.bytes(batch.firstResidentRow()),
                  0,
                  batch.rows(),
                  0);
      size = isValues ? whole.count() : RowBlocks.ROWS;
    }
    Region region = region(input, whole);
    return new Supply(input, buffer, size, region, copies.find(rows.residency(), region));
  }

  private static @Nullable RowBlocks blocks(KernelPlan.Input input, Resident rows) {
    return input.form() == Form.PLAIN ? null : rows.blocks(input.source());
  }

  private static InputBuffer whole(KernelPlan.Input input, Resident rows) {
    RowBlocks blocks = blocks(input, rows);
    return blocks == null
        ? rows.buffer(input.plain())
        : input.form() == Form.BLOCKS ? blocks.values() : blocks.starts();
  }

  private static Region region(KernelPlan.Input input, InputBuffer buffer) {
    Storage storage = input.plain().storage();
    boolean isEmpty = buffer.isAllValid() || buffer.count() == 0;
    return new Region(
        buffer.address(), isEmpty ? 0 : storage.bytes((long) buffer.count() + buffer.bitOffset()));
  }

  @SuppressWarnings(
      "ReferenceEquality") // Comparing the contents would cost more than sending them.
  private synchronized @Nullable Copy constant(
      KernelPlan.Input input, @Nullable Object identity, long bytes) {
    if (identity == null || bytes < SMALLEST_KEPT_CONSTANT || !input.hasOwnBuffer()) {
      return null;
    }
    Constant known = constants.get(input.number());
    if (known != null && known.identity == identity && known.copy.bytes() == bytes) {
      return known.copy;
    }
    if (known != null) {
      constants.remove(input.number());
      known.copy.close();
    }
    Copy copy = copies.reserve(bytes);
    if (copy != null) {
      constants.put(input.number(), new Constant(identity, copy));
    }
    return copy;
  }

  @Override
  public synchronized void close() {
    constants.values().forEach(constant -> constant.copy.close());
    constants.clear();
  }
}
