package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Column;
import dev.arrayfuse.internal.expr.Expr.Parameter;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.MissingFunctions;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.expr.function.user.UserMethod;
import dev.arrayfuse.internal.expr.parse.Ast;
import dev.arrayfuse.internal.expr.resolve.Members.Named;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The names in sight: lambda parameters first, then columns, then the aliases of earlier outputs.
/// Case does not matter, except in a `:parameter`.
final class Scope {
  /// @param depth how deeply `expr` nests
  record Entry(String name, Expr expr, int depth) {}

  private static final int NAMES_LISTED = 8;

  private final List<Field> schema;
  private final List<Column> columnsInOrder = new ArrayList<>();
  private final Map<String, Expr> parameters = new LinkedHashMap<>();
  private final Map<String, List<Entry>> variables = new LinkedHashMap<>();
  private final Map<String, List<Entry>> columns = new HashMap<>();
  private final Map<String, List<Entry>> aliases = new LinkedHashMap<>();

  private final Map<String, List<Entry>> outputs = new HashMap<>();
  private final Map<String, Definition> functions = new HashMap<>();

  Scope(List<Field> schema, List<Field> declaredParameters) {
    this.schema = schema;
    for (Field field : schema) {
      Column column = new Column(columnsInOrder.size(), field.type());
      columnsInOrder.add(column);
      add(columns, new Entry(field.name(), column, 0));
    }
    for (int i = 0; i < declaredParameters.size(); i++) {
      Field field = declaredParameters.get(i);
      parameters.put(field.name(), new Parameter(i, field.type()));
    }
  }

  boolean has(Ast.Name name) {
    String key = key(name.name());
    return variables.containsKey(key) || columns.containsKey(key) || aliases.containsKey(key);
  }

  Entry find(Ast.Name name) {
    String key = key(name.name());
    List<Entry> shadowing = variables.get(key);
    if (shadowing != null) {
      return shadowing.getLast();
    }
    List<Entry> named = outputs.get(key);
    if (named != null) {
      return only(named, name, "AMBIGUOUS_REFERENCE", "outputs");
    }
    List<Entry> earlier = aliases.get(key);
    return earlier != null && !columns.containsKey(key)
        ? only(earlier, name, "AMBIGUOUS_LATERAL_COLUMN_ALIAS", "earlier outputs")
        : column(name);
  }

  void addFunction(UserMethod method) {
    functions.put(key(method.name()), method.definition());
  }

  /// A function of the table or of the user, by its name in lower case.
  @Nullable Definition function(String name) {
    return functions.getOrDefault(name, Functions.find(name));
  }

  /// The name as its lambda declared it, or as it is written if it is no lambda's parameter.
  String spelling(Ast.Name name) {
    List<Entry> shadowing = variables.get(key(name.name()));
    return shadowing == null ? name.name() : shadowing.getLast().name();
  }

  /// Makes `:name` stand for a literal.
  void addConstant(String name, Expr.Literal value) {
    parameters.put(name, value);
  }

  Expr find(Ast.Parameter name) {
    Expr parameter = parameters.get(name.name());
    if (parameter == null) {
      String hint = Diagnostics.didYouMean(name.name(), parameters.keySet());
      throw Diagnostics.error(
          "UNBOUND_SQL_PARAMETER",
          name.span(),
          "No parameter is named " + Diagnostics.quote(name.name()) + ".",
          hint != null ? hint : "declare it when you compile, or pass --param NAME=VALUE.");
    }
    return parameter;
  }

  /// The columns, for `*`.
  List<Named> columns() {
    return columnsInOrder.stream()
        .map(column -> new Named(schema.get(column.index()).name(), column))
        .toList();
  }

  /// The column that `name.*` starts from.
  Expr starTarget(Ast.Name name) {
    if (!columns.containsKey(key(name.name()))) {
      throw Diagnostics.error(
          "CANNOT_RESOLVE_STAR_EXPAND",
          name.span(),
          "No column is named " + Diagnostics.quote(name.name()) + ".",
          "only a column, or a struct in one, can be expanded.");
    }
    return column(name).expr();
  }

  /// From now on the name is the output's, even if a column has it, as in `ORDER BY`.
  @SuppressWarnings("ReferenceEquality") // A column that is selected twice is one object.
  void prefer(String name, Expr output) {
    if (outputs.getOrDefault(key(name), List.of()).stream()
        .noneMatch(entry -> entry.expr() == output)) {
      int depth =
          aliases.getOrDefault(key(name), List.of()).stream()
              .mapToInt(Entry::depth)
              .max()
              .orElse(0);
      add(outputs, new Entry(name, output, depth));
    }
  }

  void addAlias(Entry alias) {
    add(aliases, alias);
  }

  /// Brings a lambda's parameters into sight, until [#leave].
  void enter(List<Ast.Name> names, List<? extends Expr> values) {
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < names.size(); i++) {
      Ast.Name name = names.get(i);
      if (!seen.add(key(name.name()))) {
        throw Diagnostics.error(
            "INVALID_LAMBDA_FUNCTION_CALL.DUPLICATE_ARG_NAMES",
            name.span(),
            "The lambda has two parameters named " + Diagnostics.quote(name.name()) + ".",
            "rename one; case does not tell names apart.");
      }
      add(variables, new Entry(name.name(), values.get(i), 0));
    }
  }

  void leave(List<Ast.Name> names) {
    for (Ast.Name name : names) {
      List<Entry> entries = Objects.requireNonNull(variables.get(key(name.name())));
      entries.removeLast();
      if (entries.isEmpty()) {
        variables.remove(key(name.name()));
      }
    }
  }

  Entry column(Ast.Name name) {
    List<Entry> matches = columns.get(key(name.name()));
    if (matches == null) {
      throw unresolved(name);
    }
    return only(matches, name, "AMBIGUOUS_REFERENCE", "columns");
  }

  private static Entry only(List<Entry> matches, Ast.Name name, String condition, String what) {
    if (matches.size() > 1) {
      throw Diagnostics.error(
          condition,
          name.span(),
          "%d %s are named %s.".formatted(matches.size(), what, Diagnostics.quote(name.name())),
          "rename one; case does not tell names apart.");
    }
    return matches.getFirst();
  }

  private SqlException unresolved(Ast.Name name) {
    // Spark calls these without parentheses.
    if (Set.of("current_date", "current_time", "current_timestamp", "current_user")
        .contains(key(name.name()))) {
      return MissingFunctions.error(key(name.name()), name.span());
    }
    List<String> known = new ArrayList<>();
    variables.values().forEach(entries -> known.add(entries.getLast().name()));
    schema.forEach(field -> known.add(field.name()));
    aliases.values().forEach(entries -> known.add(entries.getLast().name()));
    return Diagnostics.error(
        "UNRESOLVED_COLUMN." + (schema.isEmpty() ? "WITHOUT_SUGGESTION" : "WITH_SUGGESTION"),
        name.span(),
        "No column or lambda parameter is named " + Diagnostics.quote(name.name()) + ".",
        hint(name.name(), known));
  }

  static @Nullable String hint(String name, List<String> known) {
    for (String candidate : known) {
      if (key(candidate).startsWith(key(name) + ".")
          || key(candidate).startsWith(key(name) + " ")) {
        return "write " + Diagnostics.quote(candidate) + " between backticks.";
      }
    }
    String nearest = Diagnostics.didYouMean(name, known);
    if (nearest != null || known.isEmpty()) {
      return nearest;
    }
    return known.stream()
        .limit(NAMES_LISTED)
        .map(Diagnostics::quote)
        .collect(
            Collectors.joining(
                ", ", "the names here are ", known.size() > NAMES_LISTED ? ", ..." : "."));
  }

  private static void add(Map<String, List<Entry>> names, Entry entry) {
    names.computeIfAbsent(key(entry.name()), _ -> new ArrayList<>()).add(entry);
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
