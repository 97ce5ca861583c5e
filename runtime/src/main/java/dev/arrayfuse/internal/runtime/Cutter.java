package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.internal.runtime.Intake.Taken;
import dev.arrayfuse.internal.runtime.Morsel.Slice;
import dev.arrayfuse.internal.runtime.Work.Amount;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// Cuts a stream into morsels: small enough for a core's cache, or merged to fill a device.
final class Cutter implements AutoCloseable {
  /// Columns that only pass through are not weighed, so they need a bound of their own.
  private static final int MOST_MERGED_BATCHES = 4096;

  private final Intake intake;
  private final Router router;
  private final BufferAllocator allocator;

  /// What is left of the latest batch.
  private final Deque<Slice> slices = new ArrayDeque<>();

  private double sliceBytes;
  private double deviceBytes;
  private double cpuSeconds;
  private boolean isLentOut;
  private boolean ended;
  private @Nullable Throwable failure;

  Cutter(Intake intake, Router router, BufferAllocator allocator) {
    this.intake = intake;
    this.router = router;
    this.allocator = allocator;
  }

  /// Null at the end of the input, where it failed, or while a lent batch is in use. The caller
  /// closes morsels in order.
  ///
  /// @param allClosed whether it has closed all the earlier ones
  @Nullable Morsel next(boolean allClosed) {
    isLentOut &= !allClosed || !slices.isEmpty();
    if (!hasSlice()) {
      return null;
    }
    boolean isForDevice = deviceBytes > 0;
    double bytes = sliceBytes;
    List<Slice> merged = new ArrayList<>(List.of(slices.remove()));
    // The size is tested before the next batch is read, and again with that batch's own.
    while (isForDevice
        && bytes + sliceBytes <= deviceBytes
        && merged.size() < MOST_MERGED_BATCHES
        && hasSlice()
        && bytes + sliceBytes <= deviceBytes
        && slices.element().batch().hasSameDictionaries(merged.getFirst().batch())) {
      bytes += sliceBytes;
      merged.add(slices.remove());
    }
    return new Morsel(merged, isForDevice, allocator);
  }

  /// Raises what ended the input early, if anything did. It waits until the rows before are out.
  void rethrowFailure() {
    switch (failure) {
      case null -> {}
      case IOException e -> throw new UncheckedIOException(e);
      case Error e -> throw e;
      default -> throw (RuntimeException) failure;
    }
  }

  private boolean hasSlice() {
    if (slices.isEmpty() && !ended && !isLentOut) {
      try {
        Taken batch = intake.next();
        ended = batch == null;
        if (batch != null) {
          cut(batch);
        }
      } catch (IOException | RuntimeException | Error e) {
        ended = true;
        failure = e;
        close();
      }
    }
    return !slices.isEmpty();
  }

  private void cut(Taken batch) {
    Input input = batch.input();
    // From here on, closing frees the batch.
    slices.add(new Slice(batch, 0, input.rows()));
    isLentOut = input.isLent();
    Work work = router.work();
    Amount amount = work.amount(input, 0, input.rows());
    cpuSeconds += CostModel.cpuSeconds(amount, 1);
    deviceBytes = router.deviceMorselBytes(input, cpuSeconds);
    double morsels = deviceBytes > 0 ? amount.bytes() / deviceBytes : CostModel.cpuMorsels(amount);
    int[] cuts = input.cut(work.slots(), 0, input.rows(), morsels);
    slices.clear();
    for (int i = 1; i < cuts.length; i++) {
      slices.add(new Slice(batch, cuts[i - 1], cuts[i]));
    }
    sliceBytes = amount.bytes() / slices.size();
  }

  @Override
  public void close() {
    while (!slices.isEmpty()) {
      slices.remove().close();
    }
  }
}
