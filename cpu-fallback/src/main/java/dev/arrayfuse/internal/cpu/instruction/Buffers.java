package dev.arrayfuse.internal.cpu.instruction;

import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.hof.backend.Batch;
import dev.arrayfuse.internal.hof.backend.OutputBuffer;
import dev.arrayfuse.internal.hof.backend.Resident;
import dev.arrayfuse.internal.hof.backend.RowBlocks;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Sink.Store;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Binds a program's inputs and stores to the memory of the current batch.
public final class Buffers {
  private static final int NONE = -1;

  /// @param result its index among the program's results, or [#NONE]
  /// @param bound the input whose total bounds its size, or [#NONE]
  private record Output(Appender appender, boolean perRow, int result, int bound) {}

  private final List<Window> inputs = new ArrayList<>();
  private final List<Output> outputs = new ArrayList<>();
  private final Map<Source, Integer> indexes = new HashMap<>();
  private final Map<Store, Appender> appenders = new HashMap<>();

  private final List<OutputBuffer> temporaries = new ArrayList<>();
  private int temporaryCount;
  private @Nullable Resident resident;
  private int firstResidentRow;

  public Buffers(Program program) {
    for (Source.Input input : program.inputs()) {
      indexes.put(input, inputs.size());
      inputs.add(new Window(input.storage()));
    }
    for (int i = 0; i < program.results().size(); i++) {
      indexes.put(program.results().get(i), i);
    }
  }

  public Window reader(Source source) {
    return switch (source) {
      case Source.Input input -> inputs.get(Objects.requireNonNull(indexes.get(input)));
      case Store store -> appender(store).readBack();
    };
  }

  public Appender appender(Store store) {
    return appenders.computeIfAbsent(
        store,
        _ -> {
          Appender appender = new Appender(store.storage());
          Source.Input lengths = store.over().bound();
          int bound = lengths == null ? NONE : indexes.getOrDefault(lengths, NONE);
          outputs.add(
              new Output(
                  appender, store.over().isRows(), indexes.getOrDefault(store, NONE), bound));
          return appender;
        });
  }

  /// Gives a buffer of words of its own for each run.
  public Supplier<OutputBuffer> temporary() {
    int index = temporaryCount++;
    return () -> temporaries.get(index);
  }

  public void open(Batch batch) {
    resident = batch.resident();
    firstResidentRow = batch.firstResidentRow();
    temporaries.clear();
    for (int i = 0; i < temporaryCount; i++) {
      temporaries.add(batch.temporary(Storage.I64));
    }
    for (int i = 0; i < inputs.size(); i++) {
      InputBuffer input = batch.input(i);
      inputs.get(i).set(input.address(), input.bitOffset(), input.count(), input.readable());
    }
    for (Output output : outputs) {
      Appender appender = output.appender();
      long expected = output.bound() == NONE ? 0 : batch.input(output.bound()).total();
      // A bound beyond what Arrow can hold is no error yet, since a filter may drop most of it.
      appender.open(
          output.result() == NONE
              ? batch.temporary(appender.storage)
              : batch.result(output.result()),
          output.perRow() ? batch.rows() : expected < Integer.MAX_VALUE ? expected : 0);
    }
  }

  /// The blocks of an input that [RowBlocks#serve], if the batch is resident and they can be had.
  public @Nullable RowBlocks blocks(Source.Input values) {
    return resident != null && resident.has(values) ? resident.blocks(values) : null;
  }

  /// The place of the batch's first row in those.
  public int firstResidentRow() {
    return firstResidentRow;
  }

  public void finish() {
    resident = null;
    for (Output output : outputs) {
      output.appender().finish();
    }
  }
}
