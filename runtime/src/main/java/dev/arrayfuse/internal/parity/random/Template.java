package dev.arrayfuse.internal.parity.random;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.parse.Ddl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Writes an expression from a line of SQL with holes.
///
/// | Hole | Filled with |
/// | --- | --- |
/// | `{ARRAY<INT>}` | An expression of that type |
/// | `{=INT}`, `{:INT}` | A literal of the type; the type's name |
/// | `{small}` | An `INT` near zero, fit for a size |
/// | `{a;b;c}` | One of the choices |
/// | `{\K V -> body}` | A lambda with variables of those types |
///
/// A type may use these names. `T` is the wanted type, with its element `E`, or its key `K` and
/// value `V`. The others are drawn once for the line: elements `X` and `Y` and an ordered element
/// `O` of arrays at hand, the key `MK` and the value `MV` of a map at hand, a number `N`, decimals
/// `D` and `D2`, and any type `W` that has no parts.
final class Template {
  private static final Pattern NAME = Pattern.compile("\\b([TEKVXYONDW]|D2|MK|MV)\\b");

  private final Map<String, DataType> types = new HashMap<>();

  private Template(DataType wanted) {
    types.put("T", wanted);
    if (wanted instanceof DataType.Array(DataType element)) {
      types.put("E", element);
    } else if (wanted instanceof MapOf(DataType key, DataType value)) {
      types.put("K", key);
      types.put("V", value);
    }
  }

  /// A rule for each line, which starts with its weight.
  static List<Rule> rules(Predicate<DataType> gives, String lines) {
    return lines
        .lines()
        .map(line -> line.split(" ", 2))
        .map(
            line ->
                new Rule(
                    Integer.parseInt(line[0]),
                    line[1].contains("->"),
                    gives,
                    (scope, type) -> write(line[1], scope, type)))
        .toList();
  }

  static String write(String text, Scope scope, DataType wanted) {
    return new Template(wanted).fill(text, scope);
  }

  private String fill(String text, Scope scope) {
    int open = text.indexOf('{');
    if (open < 0) {
      return text;
    }
    int close = find(text, '}', open + 1);
    return text.substring(0, open)
        + hole(text.substring(open + 1, close), scope)
        + fill(text.substring(close + 1), scope);
  }

  private String hole(String text, Scope scope) {
    List<String> choices = new ArrayList<>();
    for (int from = 0, to; from <= text.length(); from = to + 1) {
      to = find(text, ';', from);
      choices.add(text.substring(from, to));
    }
    if (choices.size() > 1) {
      return fill(scope.dice().among(choices), scope);
    }
    if (text.equals("small")) {
      return fill("{0;1;1;2;3;(-1);(-2);({INT} % 5);({INT} % 5);pmod({INT}, 4)}", scope);
    }
    return switch (text.charAt(0)) {
      case '\\' -> lambda(text.substring(1).split(" -> ", 2), scope);
      case '=' -> scope.literal(type(text.substring(1), scope));
      case ':' -> type(text.substring(1), scope).sql();
      default -> scope.any(type(text, scope));
    };
  }

  private String lambda(String[] variablesAndBody, Scope scope) {
    List<String> names = new ArrayList<>();
    Scope body = scope.body();
    for (String variable : variablesAndBody[0].split(" ", -1)) {
      names.add(scope.variableName(names.toArray(String[]::new)));
      body = body.bind(names.getLast(), type(variable, scope));
    }
    return (names.size() == 1 ? names.getFirst() : "(" + String.join(", ", names) + ")")
        + " -> "
        + fill(variablesAndBody[1], body);
  }

  /// The first position of the character outside any hole, or the text's length.
  private static int find(String text, char wanted, int from) {
    int at = from;
    for (int depth = 0; at < text.length() && (depth > 0 || text.charAt(at) != wanted); at++) {
      depth += text.charAt(at) == '{' ? 1 : text.charAt(at) == '}' ? -1 : 0;
    }
    return at;
  }

  private DataType type(String text, Scope scope) {
    Matcher names = NAME.matcher(text);
    return names.matches()
        ? named(text, scope)
        : Ddl.type(names.replaceAll(name -> named(name.group(), scope).sql()));
  }

  private DataType named(String name, Scope scope) {
    if (name.startsWith("M") && !types.containsKey(name)) {
      MapOf map = scope.mapType();
      types.put("MK", map.key());
      types.put("MV", map.value());
    }
    return types.computeIfAbsent(
        name,
        _ ->
            switch (name) {
              case "X", "Y" -> RandomTypes.elementOf(scope.arrayType());
              case "O" -> RandomTypes.elementOf(scope.orderedArrayType());
              case "N" -> scope.type(RandomTypes.NUMBERS);
              case "D", "D2" -> scope.type(RandomTypes.DECIMALS);
              case "W" -> scope.type(RandomTypes.ALL_SCALARS);
              default -> throw new IllegalArgumentException("the wanted type has no part " + name);
            });
  }
}
