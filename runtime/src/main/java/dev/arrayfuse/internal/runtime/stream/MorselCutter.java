package dev.arrayfuse.internal.runtime.stream;

import dev.arrayfuse.internal.runtime.bind.Errors;
import dev.arrayfuse.internal.runtime.exec.CostEstimate;
import dev.arrayfuse.internal.runtime.exec.CostEstimate.Amount;
import dev.arrayfuse.internal.runtime.exec.CpuCosts;
import dev.arrayfuse.internal.runtime.exec.InputBatch;
import dev.arrayfuse.internal.runtime.place.Dispatcher;
import dev.arrayfuse.internal.runtime.stream.Morsel.Slice;
import dev.arrayfuse.internal.runtime.stream.ReadAhead.Taken;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// Cuts a stream into morsels: small enough for a core's cache, or merged to fill a device.
final class MorselCutter implements AutoCloseable {
  /// Columns that only pass through are not weighed, so they need a bound of their own.
  private static final int MOST_MERGED_BATCHES = 4096;

  private final ReadAhead readAhead;
  private final Dispatcher dispatcher;
  private final BufferAllocator allocator;

  /// What is left of the latest batch.
  private final Deque<Slice> slices = new ArrayDeque<>();

  private double sliceBytes;
  private double deviceBytes;
  private double cpuSeconds;
  private boolean isLentOut;
  private boolean ended;
  private @Nullable Throwable failure;

  MorselCutter(ReadAhead readAhead, Dispatcher dispatcher, BufferAllocator allocator) {
    this.readAhead = readAhead;
    this.dispatcher = dispatcher;
    this.allocator = allocator;
  }

  /// Null at the end of the input, where it failed, or while a lent batch is in use. The caller
  /// closes morsels in order.
  ///
  /// @param allClosed whether it has closed all the earlier ones
  @Nullable Morsel next(boolean allClosed, boolean keepsDictionaries) {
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
        && slices.element().batch().mayMergeWith(merged.getFirst().batch())) {
      bytes += sliceBytes;
      merged.add(slices.remove());
    }
    return new Morsel(
        merged,
        isForDevice,
        dispatcher.query().projection().generation(),
        keepsDictionaries,
        allocator);
  }

  /// Raises what ended the input early, if anything did. It waits until the rows before are out.
  void rethrowFailure() {
    Errors.rethrow(failure);
  }

  private boolean hasSlice() {
    if (slices.isEmpty() && !ended && !isLentOut) {
      try {
        Taken batch = readAhead.next();
        ended = batch == null;
        if (batch != null) {
          cut(batch);
        }
      } catch (Throwable e) {
        // A reader in Scala or Kotlin may throw any checked exception.

        ended = true;
        failure = e;
        close();
      }
    }
    return !slices.isEmpty();
  }

  private void cut(Taken batch) {
    InputBatch input = batch.input();
    // From here on, closing frees the batch.
    slices.add(new Slice(batch, 0, input.rows()));
    isLentOut = input.isLent();
    CostEstimate cost = dispatcher.cost();
    Amount amount = cost.amount(input, 0, input.rows());
    cpuSeconds += CpuCosts.cpuSeconds(amount, 1);
    deviceBytes = dispatcher.deviceMorselBytes(input, cpuSeconds);
    double morsels = deviceBytes > 0 ? amount.bytes() / deviceBytes : CpuCosts.cpuMorsels(amount);
    int[] cuts = input.cut(cost.slots(), 0, input.rows(), morsels);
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
