/// Runs cases whose answers were recorded from Apache Spark through the public API.
///
/// ```java
/// for (Case test : Corpus.all()) {
///   Conformance.check(test, Options.defaults().withBackend(Backend.CPU));
/// }
/// ```
@NullMarked
package dev.arrayfuse.it.conformance;

import org.jspecify.annotations.NullMarked;
