package dev.arrayfuse.internal.parity.random;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.parity.random.Values.Temper;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// A place in an expression that is being written: what can be named there, and how much more may
/// be nested.
final class Scope {
  static final int MAX_LOOPS = 3;
  private static final int LONGEST_REUSED = 160;
  private static final List<String> VARIABLES = List.of("x", "y", "z", "u", "v", "w", "s", "t");

  /// Something that can stand as a leaf.
  ///
  /// @param loops how many levels of lambda must still be allowed where it is used, which bounds
  ///   the reference's work
  record Term(String text, DataType type, Kind kind, int loops) {
    /// This term, and each field that can be named through it.
    Stream<Term> withFields() {
      boolean isArray = RandomTypes.isArray(type);
      List<Field> fields =
          (isArray ? RandomTypes.elementOf(type) : type) instanceof DataType.Struct struct
              ? struct.fields()
              : List.of();
      String base = text.startsWith(":") ? "(" + text + ")" : text;
      return Stream.concat(
          Stream.of(this),
          fields.stream()
              .map(
                  field ->
                      new Term(
                          base + "." + field.name(),
                          isArray ? RandomTypes.arrayOf(field.type()) : field.type(),
                          kind,
                          loops))
              .flatMap(Term::withFields));
    }
  }

  enum Kind {
    /// A column, a parameter or an earlier output.
    INPUT,
    VARIABLE,
    /// An expression written earlier. Repeating it makes shared work, diamonds and fan-out.
    REPEAT
  }

  /// What holds for a whole projection.
  ///
  /// @param wildPercent how many literals are extremes
  /// @param longRows whether some column is too long to be looped over inside a lambda
  /// @param wide whether it has every type and function, or only those of booleans, numbers and
  ///   arrays
  record Setting(Dice dice, boolean ansi, int wildPercent, boolean longRows, boolean wide) {}

  private final Setting setting;
  private final List<Term> terms;
  private final int depth;
  private final int loops;

  Scope(Setting setting, List<Term> terms, int depth) {
    this(setting, terms, depth, MAX_LOOPS);
  }

  private Scope(Setting setting, List<Term> terms, int depth, int loops) {
    this.setting = setting;
    this.terms = terms;
    this.depth = depth;
    this.loops = loops;
  }

  Dice dice() {
    return setting.dice();
  }

  Setting setting() {
    return setting;
  }

  String any(DataType type) {
    return depth <= 0 || dice().percent(RandomTypes.isArray(type) ? 50 : 15)
        ? leaf(type)
        : compound(type);
  }

  /// Anything but a leaf.
  String compound(DataType type) {
    return by(type, rule -> !rule.loops() || (canLoop() && depth > 0));
  }

  boolean canLoop() {
    return loops > 0;
  }

  /// An expression whose outermost call takes a lambda.
  String lambdaCall(DataType type) {
    return by(type, Rule::loops);
  }

  /// An operand that Spark widens to `type` beside one of that type.
  String narrower(DataType type) {
    if (dice().percent(2)) {
      return "NULL";
    }
    if (type == Simple.DOUBLE && dice().percent(10)) {
      return dice().word("0.5", "2.25", "0.1", "(-0.0)", "100.125", "1e3");
    }
    DataType narrow =
        dice().percent(70) ? type : dice().among(RandomTypes.widenedTo(type, setting.ansi()));
    return RandomTypes.isScalar(type) && dice().percent(25) ? literal(narrow) : any(narrow);
  }

  /// Writes two operands whose common type is `type`, in either order.
  String pair(DataType type, BiFunction<String, String, String> writer) {
    String exact = any(type);
    String other = narrower(type);
    return dice().percent(70) ? writer.apply(exact, other) : writer.apply(other, exact);
  }

  String literal(DataType type) {
    if (dice().percent(3)) {
      return Literals.of(type, null);
    }
    if (RandomTypes.isArray(type)) {
      return dice().percent(10)
          ? Literals.of(type, List.of())
          : Rule.call("array", repeat(1, 4, scope -> scope.literal(RandomTypes.elementOf(type))));
    }
    if (type instanceof DataType.Struct(List<Field> fields)) {
      return Literals.struct(fields, field -> literal(field.type()));
    }
    if (type instanceof DataType.MapOf(DataType key, DataType value)) {
      return dice().percent(30) || !RandomTypes.ALL_SCALARS.contains(key)
          ? Literals.of(type, List.of())
          : Rule.call(
              "map", Literals.of(key, Values.scalar(dice(), key, Temper.SMALL)), literal(value));
    }
    Temper temper = dice().percent(setting.wildPercent()) ? Temper.WILD : Temper.SMALL;
    return Literals.of(type, Values.scalar(dice(), type, temper));
  }

  String[] repeat(int least, int most, Function<Scope, String> writer) {
    return Stream.generate(() -> writer.apply(this))
        .limit(dice().between(least, most))
        .toArray(String[]::new);
  }

  /// One of `choices`, most often one that a nearby variable or a column has.
  DataType type(List<DataType> choices) {
    List<Term> near = visible(term -> choices.contains(Types.leaf(term.type())));
    List<Term> variables = near.stream().filter(term -> term.kind() == Kind.VARIABLE).toList();
    if (!variables.isEmpty() && dice().percent(65)) {
      return Types.leaf(dice().amongLast(variables).type());
    }
    return near.isEmpty() || dice().percent(15)
        ? dice().among(choices)
        : Types.leaf(dice().among(near).type());
  }

  String number() {
    return any(type(RandomTypes.NUMBERS));
  }

  /// The type of an array to read, most often one that is at hand.
  DataType arrayType() {
    List<Term> arrays = visible(term -> RandomTypes.isArray(term.type()));
    List<Term> variables = arrays.stream().filter(term -> term.kind() == Kind.VARIABLE).toList();
    if (!variables.isEmpty() && dice().percent(70)) {
      return variables.getLast().type();
    }
    return arrays.isEmpty() || dice().percent(12)
        ? RandomTypes.arrayOf(dice().among(RandomTypes.SCALARS))
        : dice().among(arrays).type();
  }

  DataType orderedArrayType() {
    DataType type = arrayType();
    return Types.isOrdered(type) ? type : RandomTypes.arrayOf(type(RandomTypes.ALL_SCALARS));
  }

  DataType.MapOf mapType() {
    List<Term> maps =
        visible(term -> term.type() instanceof DataType.MapOf && term.kind() != Kind.REPEAT);
    return maps.isEmpty()
        ? RandomTypes.drawMap(dice(), 1)
        : (DataType.MapOf) dice().amongLast(maps).type();
  }

  /// Any type at all, most often one that is at hand.
  DataType wideType() {
    List<Term> near =
        visible(term -> term.kind() != Kind.REPEAT && !RandomTypes.isPlain(term.type()));
    if (near.isEmpty() || dice().percent(35)) {
      return RandomTypes.draw(dice(), 2);
    }
    DataType type = dice().among(near).type();
    return dice().percent(50) ? type : Types.leaf(type);
  }

  /// A name for a lambda's variable, other than those of its siblings. It may hide an outer
  /// variable or a column.
  String variableName(String... siblings) {
    List<String> taken = new ArrayList<>(List.of(siblings));
    List<Term> hideable =
        visible(
            term ->
                term.text().matches("\\w+")
                    && term.kind() != Kind.REPEAT
                    && !taken.contains(term.text()));
    if (!hideable.isEmpty() && dice().percent(8)) {
      return dice().amongLast(hideable).text();
    }
    terms.forEach(term -> taken.add(term.text()));
    return Stream.concat(VARIABLES.stream(), Stream.iterate(1, n -> n + 1).map(n -> "x" + n))
        .filter(name -> !taken.contains(name))
        .findFirst()
        .orElseThrow();
  }

  /// The body of a lambda, before its variables are bound. It is allowed a little more depth, so
  /// that the innermost lambdas are not all trivial.
  Scope body() {
    return new Scope(
        setting, new ArrayList<>(terms), Math.max(depth, dice().between(1, 2)), loops - 1);
  }

  Scope bind(String name, DataType type) {
    Scope inner = hide(name);
    new Term(name, type, Kind.VARIABLE, 0).withFields().forEach(inner.terms::add);
    return inner;
  }

  /// For a part of a lambda that must not read one of its variables.
  Scope hide(String name) {
    List<Term> kept = new ArrayList<>(terms);
    if (kept.removeIf(
        term -> term.kind() != Kind.REPEAT && (term.text() + ".").startsWith(name + "."))) {
      kept.removeIf(term -> term.kind() == Kind.REPEAT);
    }
    return new Scope(setting, kept, depth, loops);
  }

  /// The [Term#loops] of an expression written here.
  int loopsOf(String text) {
    return setting.longRows() && loops == MAX_LOOPS
        ? MAX_LOOPS
        : Math.min(loops, text.split("->", -1).length - 1);
  }

  String leaf(DataType type) {
    List<Term> variables =
        visible(term -> term.kind() == Kind.VARIABLE && Conversions.exists(term.type(), type));
    if (!variables.isEmpty() && dice().percent(78)) {
      List<Term> exact = variables.stream().filter(term -> term.type().equals(type)).toList();
      return converted(
          dice().amongLast(exact.isEmpty() || dice().percent(15) ? variables : exact), type);
    }
    if (dice().percent(RandomTypes.isArray(type) ? 3 : 20)) {
      return literal(type);
    }
    Kind kind = dice().percent(25) ? Kind.REPEAT : Kind.INPUT;
    List<Term> exact =
        visible(
            term -> term.type().equals(type) && (term.kind() == kind || term.kind() == Kind.INPUT));
    if (!exact.isEmpty()) {
      return dice().among(exact).text();
    }
    List<Term> alike = visible(term -> Conversions.exists(term.type(), type));
    if (!alike.isEmpty()) {
      return converted(dice().among(alike), type);
    }
    if (type instanceof DataType.Struct(List<Field> fields)) {
      return Literals.struct(fields, field -> leaf(field.type()));
    }
    if (type instanceof DataType.MapOf(DataType key, DataType value)) {
      String first = leaf(key);
      return "IF(%1$s IS NULL, NULL, map(%1$s, %2$s))".formatted(first, leaf(value));
    }
    return RandomTypes.isArray(type)
        ? Rule.call("array", repeat(1, 2, scope -> scope.leaf(RandomTypes.elementOf(type))))
        : literal(type);
  }

  private String converted(Term term, DataType type) {
    return Conversions.convert(this, term.text(), term.type(), type);
  }

  private String by(DataType type, Predicate<Rule> allowed) {
    List<Rule> rules =
        (setting.wide() ? Rule.WIDE : Rule.ALL)
            .stream().filter(allowed).filter(rule -> rule.gives().test(type)).toList();
    int roll = dice().between(1, rules.stream().mapToInt(Rule::weight).sum());
    int chosen = 0;
    while (roll > rules.get(chosen).weight()) {
      roll -= rules.get(chosen++).weight();
    }
    String text =
        rules.get(chosen).writer().apply(new Scope(setting, terms, depth - 1, loops), type);
    if (text.length() <= LONGEST_REUSED) {
      terms.add(new Term(text, type, Kind.REPEAT, loopsOf(text)));
    }
    return text;
  }

  private List<Term> visible(Predicate<Term> wanted) {
    return terms.stream().filter(term -> term.loops() <= loops).filter(wanted).toList();
  }
}
