package dev.arrayfuse.internal.expr.function.table;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// A reference to a static method that has no overloads, by its number of parameters. It is never
/// called, which would box its arguments: [Linker] makes a handle of the method that it names.
public interface MethodReference extends Serializable {
  interface Of1<A> extends MethodReference {
    @Nullable Object call(A a);
  }

  interface Of2<A, B> extends MethodReference {
    @Nullable Object call(A a, B b);
  }

  interface Of3<A, B, C> extends MethodReference {
    @Nullable Object call(A a, B b, C c);
  }

  interface Of4<A, B, C, D> extends MethodReference {
    @Nullable Object call(A a, B b, C c, D d);
  }

  interface Of5<A, B, C, D, E> extends MethodReference {
    @Nullable Object call(A a, B b, C c, D d, E e);
  }

  interface Of6<A, B, C, D, E, F> extends MethodReference {
    @Nullable Object call(A a, B b, C c, D d, E e, F f);
  }

  interface Of7<A, B, C, D, E, F, G> extends MethodReference {
    @Nullable Object call(A a, B b, C c, D d, E e, F f, G g);
  }

  interface Of8<A, B, C, D, E, F, G, H> extends MethodReference {
    @Nullable Object call(A a, B b, C c, D d, E e, F f, G g, H h);
  }

  interface Of9<A, B, C, D, E, F, G, H, I> extends MethodReference {
    @Nullable Object call(A a, B b, C c, D d, E e, F f, G g, H h, I i);
  }
}
