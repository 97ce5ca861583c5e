package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.DataType.Struct;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Expr.Case;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.When;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.collection.CollectionSyntax;
import dev.arrayfuse.internal.expr.function.collection.MapFunctions;
import dev.arrayfuse.internal.expr.parse.Ast;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// Binds what reaches inside a value: `a[i]`, `m[key]`, `s.field` and `s.*`.
final class Members {
  /// An expression, and the name that it gives to an output or a field.
  record Named(String name, Expr expr) {}

  private static final int AMBIGUOUS = -1;

  private final Calls calls;
  private final IdentityHashMap<Struct, Map<String, Integer>> ordinals = new IdentityHashMap<>();

  Members(Calls calls) {
    this.calls = calls;
  }

  Expr subscript(Expr base, Expr index, Ast.Subscript written) {
    Span span = written.span();
    ResolvingCallBuilder call = calls.builder("[]", span);
    return switch (base.type()) {
      case Simple.VOID -> new Literal(null, Simple.VOID);
      case Struct struct -> {
        if (!(index instanceof Literal(Text name, Simple type) && type == Simple.STRING)) {
          throw Diagnostics.error(
              "INVALID_EXTRACT_FIELD_TYPE",
              span,
              "A field must be named by a string literal.",
              "write s.name.");
        }
        yield call.field(base, ordinal(struct, name.toString(), written.index().span()));
      }
      case Array(Struct struct) when index instanceof Literal(Text name, _) -> {
        int ordinal = ordinal(struct, name.toString(), written.index().span());
        yield call.transform(base, element -> call.field(element, ordinal));
      }
      case Array _ -> {
        if (index.type() != Simple.VOID && !Types.isInteger(index.type())) {
          throw Mismatches.input(
              "An index", "an integer", index.type(), written.index().span(), null);
        }
        // Spark keeps the low 32 bits of a BIGINT index, in ANSI mode too.
        yield call.call(
            CollectionSyntax.INDEXING,
            CollectionSyntax.SUBSCRIPT,
            base,
            call.cast(index, Simple.INT, Mode.LEGACY));
      }
      case MapOf(DataType key, _) -> {
        if (!calls.coercion().castsImplicitly(index.type(), key)) {
          throw Mismatches.input("The key", key.sql(), index.type(), written.index().span(), null);
        }
        yield lookUp(call, base, call.cast(index, key));
      }
      default ->
          throw Diagnostics.error(
              "INVALID_EXTRACT_BASE_FIELD_TYPE",
              span,
              "A value of type " + base.type().sql() + " has no elements or fields.",
              "only an array, a map or a struct has them.");
    };
  }

  Expr field(Expr struct, Ast.Name name) {
    List<Named> fields = fields(struct, name.span());
    return fields.get(ordinal((Struct) struct.type(), name.name(), name.span())).expr();
  }

  /// The fields of a struct, for `s.*`.
  List<Named> fields(Expr value, Span span) {
    if (!(value.type() instanceof Struct struct)) {
      throw Diagnostics.error(
          "CANNOT_RESOLVE_STAR_EXPAND",
          span,
          "Only a struct has fields to expand, not " + value.type().sql() + ".");
    }
    List<Named> fields = new ArrayList<>();
    for (Field field : struct.fields()) {
      fields.add(new Named(field.name(), calls.builder("*", span).field(value, fields.size())));
    }
    return fields;
  }

  /// Leaves out what `* EXCEPT` names. A path into a struct rebuilds the struct without that field.
  List<Named> except(List<Named> all, List<List<Ast.Name>> paths) {
    Map<Integer, List<List<Ast.Name>>> within = new HashMap<>();
    Struct names =
        new Struct(
            all.stream().map(named -> new Field(named.name(), named.expr().type())).toList());
    Map<String, Boolean> isWhole = new HashMap<>();
    for (List<Ast.Name> path : paths) {
      Ast.Name head = path.getFirst();
      Boolean earlier = isWhole.put(head.name(), path.size() == 1);
      if (earlier != null && (earlier || path.size() == 1)) {
        throw Diagnostics.error(
            "EXCEPT_OVERLAPPING_COLUMNS",
            head.span(),
            Diagnostics.quote(head.name()) + " is left out twice.",
            "name it once.");
      }
      within
          .computeIfAbsent(ordinal(names, head.name(), head.span()), _ -> new ArrayList<>())
          .add(path.subList(1, path.size()));
    }
    List<Named> kept = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      List<List<Ast.Name>> rests = within.get(i);
      if (rests == null) {
        kept.add(all.get(i));
      } else if (rests.stream().noneMatch(List::isEmpty)) {
        kept.add(new Named(all.get(i).name(), without(all.get(i).expr(), rests)));
      }
    }
    return kept;
  }

  /// Like Spark, reads `map(k1, v1, ...)[key]` as a `CASE`, which builds no map and checks no key.
  private Expr lookUp(ResolvingCallBuilder call, Expr map, Expr key) {
    if (!(map instanceof Call built && built.overload().name().equals("map"))
        || calls.constants().isConstant(map)) {
      return MapFunctions.get(call, map, key);
    }
    List<When> branches = new ArrayList<>();
    for (int i = 0; i < built.arguments().size(); i += 2) {
      branches.add(
          new When(call.call("=", key, built.arguments().get(i)), built.arguments().get(i + 1)));
    }
    return new Case(branches, new Literal(null, ((MapOf) map.type()).value()));
  }

  private Expr without(Expr struct, List<List<Ast.Name>> paths) {
    Span span = paths.getFirst().getFirst().span();
    if (!(struct.type() instanceof Struct)) {
      throw Diagnostics.error(
          "INVALID_EXTRACT_BASE_FIELD_TYPE",
          span,
          "Only a struct has fields to leave out, not " + struct.type().sql() + ".");
    }
    List<Named> kept = except(fields(calls.types().operand(struct, span), span), paths);
    return calls
        .builder("struct", span)
        .struct(kept.stream().map(Named::name).toList(), kept.stream().map(Named::expr).toList());
  }

  private int ordinal(Struct struct, String name, Span span) {
    Integer found = ordinals.computeIfAbsent(struct, Members::ordinalsByName).get(name);
    if (found == null) {
      throw Diagnostics.error(
          "FIELD_NOT_FOUND",
          span,
          "No field is named " + Diagnostics.quote(name) + ".",
          Scope.hint(name, struct.fields().stream().map(Field::name).toList()));
    }
    if (found == AMBIGUOUS) {
      throw Diagnostics.error(
          "AMBIGUOUS_REFERENCE_TO_FIELDS",
          span,
          "Several fields are named " + Diagnostics.quote(name) + ".",
          "rename them with a CAST.");
    }
    return found;
  }

  private static Map<String, Integer> ordinalsByName(Struct struct) {
    Map<String, Integer> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (int i = 0; i < struct.fields().size(); i++) {
      byName.merge(struct.fields().get(i).name(), i, (_, _) -> AMBIGUOUS);
    }
    return byName;
  }
}
