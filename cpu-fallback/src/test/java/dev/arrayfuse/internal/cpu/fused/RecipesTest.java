package dev.arrayfuse.internal.cpu.fused;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.internal.cpu.primitive.Range;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecipesTest {
  /// Each effect is too cheap to begin a loop of its own, and all would not fit a JVM method.
  @Test
  void manyEffectsOnFewValuesAreSharedOut() {
    Specializer specializer = new Specializer();
    Range any = new Range();
    any.setUnknown(Lane.I32);
    List<Value> inputs =
        IntStream.range(0, 45).mapToObj(i -> specializer.input(i, Lane.I32, false, any)).toList();
    List<Effect> effects = new ArrayList<>();
    for (Value tested : inputs) {
      Value keep = specializer.apply(Op.LT, List.of(inputs.getFirst(), tested));
      inputs.forEach(value -> effects.add(new Effect.Pack(value, keep)));
    }
    List<Recipe> recipes = Recipes.of(effects, 256, 64).orElseThrow();
    assertEquals(effects.size(), recipes.stream().mapToInt(each -> each.effects().size()).sum());
    recipes.forEach(recipe -> assertDoesNotThrow(() -> VectorLoopWriter.write(recipe)));
  }
}
