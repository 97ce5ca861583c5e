package dev.arrayfuse.internal.expr.function.table;

import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.Overload;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The static methods that compute a function, of which [Linker] chooses one for each call.
///
/// @param intrinsic names the lowering to kernel operations, if the function has one
public record Implementation(
    List<MethodReference> methods, NullRule nullRule, @Nullable Intrinsic intrinsic)
    implements Definition.Body {
  public static <A> Implementation method(MethodReference.Of1<A> method) {
    return of(method);
  }

  public static <A, B> Implementation method(MethodReference.Of2<A, B> method) {
    return of(method);
  }

  public static <A, B, C> Implementation method(MethodReference.Of3<A, B, C> method) {
    return of(method);
  }

  public static <A, B, C, D> Implementation method(MethodReference.Of4<A, B, C, D> method) {
    return of(method);
  }

  public static <A, B, C, D, E> Implementation method(MethodReference.Of5<A, B, C, D, E> method) {
    return of(method);
  }

  public static <A, B, C, D, E, F> Implementation method(
      MethodReference.Of6<A, B, C, D, E, F> method) {
    return of(method);
  }

  public static <A, B, C, D, E, F, G> Implementation method(
      MethodReference.Of7<A, B, C, D, E, F, G> method) {
    return of(method);
  }

  public static <A, B, C, D, E, F, G, H> Implementation method(
      MethodReference.Of8<A, B, C, D, E, F, G, H> method) {
    return of(method);
  }

  public static <A, B, C, D, E, F, G, H, I> Implementation method(
      MethodReference.Of9<A, B, C, D, E, F, G, H, I> method) {
    return of(method);
  }

  /// With more methods, for arguments of other types or in another number.
  public Implementation or(Implementation... others) {
    List<MethodReference> all = new ArrayList<>(methods);
    for (Implementation other : others) {
      all.addAll(other.methods);
    }
    return new Implementation(List.copyOf(all), nullRule, intrinsic);
  }

  /// With another rule than [NullRule#PROPAGATE].
  public Implementation nulls(NullRule rule) {
    return new Implementation(methods, rule, intrinsic);
  }

  public Implementation lowersTo(Intrinsic lowering) {
    return new Implementation(methods, nullRule, lowering);
  }

  /// The function at exact types.
  public Overload link(String name, Site site) {
    MethodHandle method = Linker.link(this, site);
    return new Overload(
        name, site.parameters(), site.result(), site.mode(), nullRule, method, intrinsic);
  }

  /// Its one method, as it is declared.
  public MethodHandle handle() {
    return Linker.handle(methods.getFirst());
  }

  private static Implementation of(MethodReference method) {
    return new Implementation(List.of(method), NullRule.PROPAGATE, null);
  }
}
