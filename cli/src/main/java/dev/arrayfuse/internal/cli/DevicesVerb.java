package dev.arrayfuse.internal.cli;

import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.DeviceProvider.Discovery;
import dev.arrayfuse.internal.runtime.place.Devices;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.apache.arrow.memory.BufferAllocator;
import picocli.CommandLine.Command;

@Command(
    name = "devices",
    description = "List the devices that kernels can run on, and what each lacks.")
final class DevicesVerb implements Verb {
  @Override
  public void execute(Console console, BufferAllocator allocator) {
    Discovery discovery = Devices.discover();
    List<Device> devices = discovery.devices();
    if (devices.isEmpty()) {
      console.print("There is no device, so everything runs on the CPU.\n" + discovery.advice());
      return;
    }
    StringJoiner text = new StringJoiner("\n");
    for (int i = 0; i < devices.size(); i++) {
      text.add(describe(devices.get(i), i == 0));
    }
    console.print(text.toString());
  }

  private static String describe(Device device, boolean isBest) {
    List<String> missing = device.missingFeatures();
    String users = device.isGpu() ? "--backend gpu, and auto where it pays" : "--backend gpu only";
    return String.format(
        Locale.ROOT,
        """
        %s
          kind      %s
          launcher  %s
          memory    %,d MiB for a batch
          lacks     %s
          used by   %s
        """,
        device.name(),
        device.isGpu() ? "GPU" : "not a GPU",
        device.launcher(),
        device.memoryBytes() >> 20,
        missing.isEmpty() ? "nothing" : String.join("; ", missing),
        isBest ? users : "nothing: the first device is preferred");
  }
}
