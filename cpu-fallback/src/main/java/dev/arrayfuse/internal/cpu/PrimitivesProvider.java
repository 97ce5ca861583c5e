package dev.arrayfuse.internal.cpu;

import dev.arrayfuse.internal.cpu.primitive.Primitives;
import dev.arrayfuse.internal.cpu.simd.SimdPrimitives;
import java.lang.System.Logger.Level;

/// Chooses between the Vector API and its scalar twin, without loading the former where it is
/// absent.
final class PrimitivesProvider {
  static final Primitives BEST = choose();

  private PrimitivesProvider() {}

  private static Primitives choose() {
    if (hasVectorApi()) {
      return SimdPrimitives.create();
    }
    System.getLogger("dev.arrayfuse")
        .log(
            Level.WARNING,
            "ArrayFuse runs several times slower without SIMD. Start Java with --add-modules jdk.incubator.vector.");
    return new Primitives();
  }

  /// Asks the class loader and not the boot layer, since a launcher may have loaded the module
  /// after start-up.
  private static boolean hasVectorApi() {
    try {
      Class<?> species =
          Class.forName(
              "jdk.incubator.vector.VectorSpecies",
              false,
              PrimitivesProvider.class.getClassLoader());
      PrimitivesProvider.class.getModule().addReads(species.getModule());
      return true;
    } catch (ClassNotFoundException _) {
      return false;
    }
  }
}
