package dev.arrayfuse.internal.expr.function;

import static dev.arrayfuse.internal.expr.function.Conditions.ARITHMETIC_OVERFLOW;
import static dev.arrayfuse.internal.expr.function.Conditions.BINARY_ARITHMETIC_OVERFLOW;
import static dev.arrayfuse.internal.expr.function.Conditions.CAST_INVALID_INPUT;
import static dev.arrayfuse.internal.expr.function.Conditions.CAST_OVERFLOW;
import static dev.arrayfuse.internal.expr.function.Conditions.DECIMAL_OUT_OF_RANGE;
import static dev.arrayfuse.internal.expr.function.Conditions.DIVIDE_BY_ZERO;
import static dev.arrayfuse.internal.expr.function.Conditions.INVALID_ARRAY_INDEX;
import static dev.arrayfuse.internal.expr.function.Conditions.INVALID_ELEMENT_INDEX;
import static dev.arrayfuse.internal.expr.function.Conditions.INVALID_INDEX_OF_ZERO;
import static dev.arrayfuse.internal.expr.function.Conditions.REMAINDER_BY_ZERO;
import static dev.arrayfuse.internal.expr.function.NullRule.ACCEPT;
import static dev.arrayfuse.internal.expr.function.NullRule.DIVISOR_FIRST;
import static dev.arrayfuse.internal.expr.function.Signature.UNBOUNDED;
import static dev.arrayfuse.internal.expr.function.Signature.operator;
import static dev.arrayfuse.internal.expr.function.Signature.variadic;
import static dev.arrayfuse.internal.expr.function.Table.scalar;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.function.Definition.Conversion;
import dev.arrayfuse.internal.expr.function.Definition.Form;
import dev.arrayfuse.internal.expr.function.Definition.Iteration;
import dev.arrayfuse.internal.expr.function.Definition.OverElements;
import dev.arrayfuse.internal.expr.function.Definition.Rewritten;
import dev.arrayfuse.internal.expr.function.Definition.Scalar;
import dev.arrayfuse.internal.expr.function.Signature.Returns;
import dev.arrayfuse.internal.expr.function.Signature.Takes;
import dev.arrayfuse.internal.expr.function.Signature.Unify;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The function table. Operators are in it under their symbols.
public final class Functions {
  /// `CAST`, which has its own syntax. The resolver gives it its result type and its mode.
  public static final Scalar CAST =
      scalar("CAST(x AS type)", Signature.of(Returns.FIRST, Takes.ANY), Casts.class, "cast")
          .failsWith(CAST_OVERFLOW, CAST_INVALID_INPUT, DECIMAL_OUT_OF_RANGE)
          .lowersTo(Intrinsic.CAST);

  /// `a[i]`, which has its own syntax.
  public static final Scalar SUBSCRIPT = item("a[i]").failsWith(INVALID_ARRAY_INDEX);

  /// See [Intrinsic#FIELD].
  public static final Scalar FIELD =
      Table.method(Structs.class, "field", 2).lowersTo(Intrinsic.FIELD);

  /// See [Intrinsic#RETYPE].
  public static final Scalar RETYPE =
      Table.method(Structs.class, "retype", 1).lowersTo(Intrinsic.RETYPE);

  /// See [Intrinsic#ZIP].
  public static final Scalar ZIP =
      Table.method(Structs.class, "zip", UNBOUNDED).lowersTo(Intrinsic.ZIP);

  /// See [Intrinsic#STRUCT].
  public static final Scalar STRUCT =
      Table.method(Lists.class, "of", UNBOUNDED).nulls(ACCEPT).lowersTo(Intrinsic.STRUCT);

  /// `element_at` of an array.
  public static final Scalar ELEMENT_AT =
      scalar(
              "element_at(a, i)",
              Signature.of(Returns.ELEMENT, Takes.ARRAY, Takes.POSITION),
              Lists.class,
              "elementAt")
          .failsWith(INVALID_ELEMENT_INDEX, INVALID_INDEX_OF_ZERO)
          .lowersTo(Intrinsic.ELEMENT_AT);

  /// `array_sort` without a comparator.
  public static final Scalar SORT_NULLS_LAST =
      Table.method(Splices.class, "sortNullsLast", 1).lowersTo(Intrinsic.SORT_NULLS_LAST);

  /// Sorts floats that are not null, with `-0.0` before `0.0`.
  public static final Scalar SORT_ZEROS_APART = Table.method(Lists.class, "sortZerosApart", 1);

  /// Fails with a condition and a message.
  public static final Scalar RAISE = Table.method(Failures.class, "raise", 2).nulls(ACCEPT);

  private static final Table TABLE = new Table();

  // A family in a file of its own is one more line here, as in `Family.addTo(TABLE)`.
  static {
    arithmetic();
    maths();
    MathFunctions.addTo(TABLE);
    bits();
    comparisons();
    conditionals();
    ValueFunctions.addTo(TABLE);
    lambdas();
    arrays();
    ArrayFunctions.addTo(TABLE);
    MapFunctions.addTo(TABLE);
    StringFunctions.addTo(TABLE);
    DateFunctions.addTo(TABLE);
    Vectors.addTo(TABLE);
    Hashes.addTo(TABLE);
    Lookups.addTo(TABLE);
    Randoms.addTo(TABLE);
    conversions();
  }

  private Functions() {}

  /// Looks a function up by its name in lower case.
  public static @Nullable Definition find(String name) {
    return TABLE.byName.getOrDefault(name, TABLE.syntax.get(name));
  }

  /// What a function means instead when an argument is a date, a timestamp or an interval.
  public static @Nullable Rule temporalForm(String name) {
    return TABLE.temporalForms.get(name);
  }

  /// Every function by name, in the manual's order. Synonyms share one definition.
  public static Map<String, Definition> all() {
    return Collections.unmodifiableMap(TABLE.byName);
  }

  private static void arithmetic() {
    Signature sum = operator(Unify.ARITHMETIC, Takes.NUMBER, Returns.SUM);
    Signature product = operator(Unify.ARITHMETIC, Takes.NUMBER, Returns.PRODUCT);
    Signature quotient = operator(Unify.DIVISION, Takes.DOUBLE_OR_DECIMAL, Returns.QUOTIENT);
    Signature integral = operator(Unify.INTEGRAL_DIVISION, Takes.BIGINT_OR_DECIMAL, Returns.BIGINT);
    Signature remainder = operator(Unify.ARITHMETIC, Takes.NUMBER, Returns.REMAINDER);
    Signature unary = Signature.of(Returns.FIRST, Takes.NUMBER);
    String[] overflows = {ARITHMETIC_OVERFLOW, BINARY_ARITHMETIC_OVERFLOW, DECIMAL_OUT_OF_RANGE};
    Class<?> owner = Arithmetic.class;

    add("+", scalar("x + y", sum, owner, "add").failsWith(overflows).lowersTo(Intrinsic.ADD));
    add(
        "-",
        scalar("x - y", sum, owner, "subtract").failsWith(overflows).lowersTo(Intrinsic.SUBTRACT));
    add(
        "*",
        scalar("x * y", product, owner, "multiply")
            .failsWith(overflows)
            .lowersTo(Intrinsic.MULTIPLY));
    add(
        "/",
        scalar("x / y", quotient, owner, "divide")
            .nulls(DIVISOR_FIRST)
            .failsWith(DIVIDE_BY_ZERO, DECIMAL_OUT_OF_RANGE)
            .lowersTo(Intrinsic.DIVIDE));
    add(
        "div",
        scalar("x DIV y", integral, owner, "integralDivide")
            .nulls(DIVISOR_FIRST)
            .failsWith(DIVIDE_BY_ZERO, ARITHMETIC_OVERFLOW)
            .lowersTo(Intrinsic.INTEGRAL_DIVIDE));
    add(
        "% mod",
        scalar("mod(x, y)", remainder, owner, "remainder")
            .nulls(DIVISOR_FIRST)
            .failsWith(REMAINDER_BY_ZERO)
            .lowersTo(Intrinsic.REMAINDER));
    add(
        "pmod",
        scalar("pmod(x, y)", remainder, owner, "pmod")
            .nulls(DIVISOR_FIRST)
            .failsWith(REMAINDER_BY_ZERO)
            .lowersTo(Intrinsic.PMOD));
    add(
        "negative",
        scalar("negative(x)", unary, owner, "negate")
            .failsWith(ARITHMETIC_OVERFLOW)
            .lowersTo(Intrinsic.NEGATE));
    add("positive", new Rewritten("positive(x)", 1, 1, Form.POSITIVE));
    add(
        "abs",
        scalar("abs(x)", unary, owner, "abs")
            .failsWith(ARITHMETIC_OVERFLOW)
            .lowersTo(Intrinsic.ABS));
    addTry("try_add", "+");
    addTry("try_subtract", "-");
    addTry("try_multiply", "*");
    addTry("try_divide", "/");
    addTry("try_mod", "%");
  }

  private static void addTry(String name, String operator) {
    Scalar plain = (Scalar) Objects.requireNonNull(find(operator));
    add(
        name,
        new Scalar(
            name.concat("(x, y)"),
            plain.signature(),
            plain.owner(),
            plain.method(),
            plain.nullRule(),
            List.of(),
            Mode.TRY,
            plain.intrinsic()));
  }

  private static void maths() {
    Signature real = Signature.of(Returns.DOUBLE, Takes.DOUBLE);
    Signature power = Signature.of(Returns.DOUBLE, Takes.DOUBLE, Takes.DOUBLE);
    Signature whole = Signature.of(Returns.WHOLE, Takes.NUMBER);
    Signature round = Signature.of(Returns.ROUNDED, Takes.NUMBER, Takes.SCALE).atLeast(1);
    Class<?> owner = Maths.class;

    Scalar floor = scalar("floor(x)", whole, owner, "floor").lowersTo(Intrinsic.FLOOR);
    TABLE.add("floor", "floor(x[, scale])", 1, 2, new DirectedRounding(floor));
    Scalar ceil = scalar("ceil(x)", whole, owner, "ceil").lowersTo(Intrinsic.CEIL);
    TABLE.add("ceil ceiling", "ceil(x[, scale])", 1, 2, new DirectedRounding(ceil));
    add(
        "round",
        scalar("round(x[, scale])", round, owner, "round")
            .failsWith(ARITHMETIC_OVERFLOW, DECIMAL_OUT_OF_RANGE)
            .lowersTo(Intrinsic.ROUND));
    add("sqrt", scalar("sqrt(x)", real, owner, "sqrt").lowersTo(Intrinsic.SQRT));
    add("exp", scalar("exp(x)", real, owner, "exp").lowersTo(Intrinsic.EXP));
    add("ln", scalar("ln(x)", real, owner, "ln").lowersTo(Intrinsic.LN));
    add("pow power", scalar("pow(x, y)", power, owner, "pow").lowersTo(Intrinsic.POW));
    add("signum sign", scalar("signum(x)", real, owner, "signum").lowersTo(Intrinsic.SIGNUM));
  }

  private static void bits() {
    Signature binary = operator(Unify.ARITHMETIC, Takes.INTEGER, Returns.FIRST);
    Signature unary = Signature.of(Returns.FIRST, Takes.INTEGER);
    Signature count = Signature.of(Returns.INT, Takes.INTEGER_OR_BOOLEAN);
    Signature shift = Signature.of(Returns.FIRST, Takes.INT_OR_BIGINT, Takes.INT);
    Class<?> owner = Bitwise.class;

    add("&", scalar("x & y", binary, owner, "and").lowersTo(Intrinsic.BIT_AND));
    add("|", scalar("x | y", binary, owner, "or").lowersTo(Intrinsic.BIT_OR));
    add("^", scalar("x ^ y", binary, owner, "xor").lowersTo(Intrinsic.BIT_XOR));
    add("~", scalar("~x", unary, owner, "not").lowersTo(Intrinsic.BIT_NOT));
    add("bit_count", scalar("bit_count(x)", count, owner, "count").lowersTo(Intrinsic.BIT_COUNT));
    add(
        "<< shiftleft",
        scalar("shiftleft(x, bits)", shift, owner, "left").lowersTo(Intrinsic.SHIFT_LEFT));
    add(
        ">> shiftright",
        scalar("shiftright(x, bits)", shift, owner, "right").lowersTo(Intrinsic.SHIFT_RIGHT));
    add(
        ">>> shiftrightunsigned",
        scalar("shiftrightunsigned(x, bits)", shift, owner, "rightUnsigned")
            .lowersTo(Intrinsic.SHIFT_RIGHT_UNSIGNED));
  }

  private static void comparisons() {
    Signature equality = operator(Unify.EQUALITY, Takes.ANY, Returns.BOOLEAN);
    Signature order = operator(Unify.COMPARISON, Takes.ANY, Returns.BOOLEAN);
    Signature extreme = variadic(2, Unify.WIDEST_WITHOUT_STRINGS, Returns.FIRST);
    Class<?> owner = Comparisons.class;

    add("= ==", scalar("x = y", equality, owner, "equal").lowersTo(Intrinsic.EQUAL));
    add(
        "<=>",
        scalar("x <=> y", equality, owner, "equal")
            .nulls(ACCEPT)
            .lowersTo(Intrinsic.NULL_SAFE_EQUAL));
    add("<", scalar("x < y", order, owner, "less").lowersTo(Intrinsic.LESS));
    add("<=", scalar("x <= y", order, owner, "lessOrEqual").lowersTo(Intrinsic.LESS_OR_EQUAL));
    add(">", scalar("x > y", order, owner, "greater").lowersTo(Intrinsic.GREATER));
    add(
        ">=",
        scalar("x >= y", order, owner, "greaterOrEqual").lowersTo(Intrinsic.GREATER_OR_EQUAL));
    add(
        "greatest",
        scalar("greatest(x, y, ...)", extreme, owner, "greatest")
            .nulls(ACCEPT)
            .lowersTo(Intrinsic.GREATEST));
    add(
        "least",
        scalar("least(x, y, ...)", extreme, owner, "least")
            .nulls(ACCEPT)
            .lowersTo(Intrinsic.LEAST));
    add("in", new Rewritten("x IN (y, ...)", 2, UNBOUNDED, Form.IN));
    add("between", new Rewritten("x BETWEEN low AND high", 3, 3, Form.BETWEEN));
  }

  private static void conditionals() {
    Signature logical = Signature.of(Returns.BOOLEAN, Takes.BOOLEAN);
    Signature any = Signature.of(Returns.BOOLEAN, Takes.ANY);
    Signature floating = Signature.of(Returns.BOOLEAN, Takes.FLOATING);
    Class<?> owner = Comparisons.class;

    add("and", new Rewritten("p AND q", 2, 2, Form.AND));
    add("or", new Rewritten("p OR q", 2, 2, Form.OR));
    add("not !", scalar("NOT p", logical, owner, "not").lowersTo(Intrinsic.NOT));
    add(
        "isnull",
        scalar("isnull(x)", any, owner, "isNull").nulls(ACCEPT).lowersTo(Intrinsic.IS_NULL));
    add("isnotnull", new Rewritten("isnotnull(x)", 1, 1, Form.IS_NOT_NULL));
    add(
        "isnan",
        scalar("isnan(x)", floating, owner, "isNaN").nulls(ACCEPT).lowersTo(Intrinsic.IS_NAN));
    add("if", new Rewritten("if(condition, then, else)", 3, 3, Form.IF));
    add("coalesce", new Rewritten("coalesce(x, ...)", 1, UNBOUNDED, Form.COALESCE));
    add("nvl ifnull", new Rewritten("nvl(x, ifNull)", 2, 2, Form.COALESCE));
    add("nvl2", new Rewritten("nvl2(x, ifNotNull, ifNull)", 3, 3, Form.NVL2));
    add("nullif", new Rewritten("nullif(x, y)", 2, 2, Form.NULLIF));
    add("nanvl", new Rewritten("nanvl(x, ifNaN)", 2, 2, Form.NANVL));
  }

  private static void arrays() {
    Signature build = variadic(0, Unify.WIDEST, Returns.ARRAY);
    Signature size = Signature.of(Returns.INT, Takes.ARRAY_OR_NULL);
    Signature search = Signature.of(Returns.BOOLEAN, Takes.ARRAY, Takes.ANY).unified(Unify.ELEMENT);
    Signature extreme = Signature.of(Returns.ELEMENT, Takes.ARRAY_OR_NULL).unified(Unify.ORDERED);
    Class<?> owner = Lists.class;

    add(
        "array",
        scalar("array(x, ...)", build, owner, "of").nulls(ACCEPT).lowersTo(Intrinsic.ARRAY));
    add("array_size", scalar("array_size(a)", size, owner, "size").lowersTo(Intrinsic.SIZE));
    add("get", item("get(a, i)").always(Mode.LEGACY));
    add(
        "array_contains",
        scalar("array_contains(a, x)", search, owner, "contains")
            .lowersTo(Intrinsic.ARRAY_CONTAINS));
    add("array_min", scalar("array_min(a)", extreme, owner, "min").lowersTo(Intrinsic.ARRAY_MIN));
    add("array_max", scalar("array_max(a)", extreme, owner, "max").lowersTo(Intrinsic.ARRAY_MAX));
  }

  private static void lambdas() {
    add(
        "transform",
        new OverElements(
            "transform(a, x -> y) or transform(a, (x, i) -> y)", 2, 2, Iteration.TRANSFORM));
    add(
        "filter",
        new OverElements("filter(a, x -> p) or filter(a, (x, i) -> p)", 2, 2, Iteration.FILTER));
    add("exists", new OverElements("exists(a, x -> p)", 2, 2, Iteration.EXISTS));
    add("forall", new OverElements("forall(a, x -> p)", 2, 2, Iteration.FORALL));
    add(
        "aggregate reduce",
        new OverElements(
            "aggregate(a, start, (s, x) -> next[, s -> result])", 3, 4, Iteration.AGGREGATE));
    add("array_sort", new OverElements("array_sort(a[, (x, y) -> order])", 1, 2, Iteration.SORT));
    add("zip_with", new OverElements("zip_with(a, b, (x, y) -> z)", 3, 3, Iteration.ZIP_WITH));
    add("map_filter", new OverElements("map_filter(m, (k, v) -> p)", 2, 2, Iteration.MAP_FILTER));
    add(
        "transform_keys",
        new OverElements("transform_keys(m, (k, v) -> key)", 2, 2, Iteration.TRANSFORM_KEYS));
    add(
        "transform_values",
        new OverElements("transform_values(m, (k, v) -> value)", 2, 2, Iteration.TRANSFORM_VALUES));
    add(
        "map_zip_with",
        new OverElements("map_zip_with(m, n, (k, x, y) -> value)", 3, 3, Iteration.MAP_ZIP_WITH));
  }

  private static void conversions() {
    conversion("boolean", Simple.BOOLEAN);
    conversion("tinyint", Simple.TINYINT);
    conversion("smallint", Simple.SMALLINT);
    conversion("int", Simple.INT);
    conversion("bigint", Simple.BIGINT);
    conversion("float", Simple.FLOAT);
    conversion("double", Simple.DOUBLE);
    conversion("decimal", new Decimal(10, 0));
    conversion("string", Simple.STRING);
    conversion("binary", Simple.BINARY);
    conversion("date", Simple.DATE);
    conversion("timestamp", Simple.TIMESTAMP);
  }

  private static void conversion(String name, DataType type) {
    add(name, new Conversion(name.concat("(x)"), type));
  }

  private static Scalar item(String usage) {
    Signature signature = Signature.of(Returns.ELEMENT, Takes.ARRAY, Takes.INT);
    return scalar(usage, signature, Lists.class, "item").lowersTo(Intrinsic.ARRAY_ITEM);
  }

  private static void add(String names, Definition definition) {
    TABLE.add(names, definition);
  }
}
