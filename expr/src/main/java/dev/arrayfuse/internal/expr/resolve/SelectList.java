package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Generation;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.Projection.Output;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.Top;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.resolve.Members.Named;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Collects a select list's outputs and generators, and makes the projection.
///
/// What names a generator's column, be it an output, a part of the filter or another generator,
/// moves into a lambda over that generator's array. So all of it runs in one fused loop, and the
/// generator's elements are then structs of the finished columns.
final class SelectList {
  /// A column of the result.
  ///
  /// @param own the generator's column that it is, if it is one
  /// @param generator the last generator whose rows it depends on, or -1
  private record Item(
      String name, Expr expr, Span span, Exploding.@Nullable Column own, int generator) {}

  /// A part of the filter that depends on that generator's rows, and on no later one's.
  private record Condition(Expr expr, int generator) {}

  private final Simplifier simplifier;
  private final List<Item> items = new ArrayList<>();
  private final List<Exploding> generators = new ArrayList<>();
  private final Map<Integer, Integer> generatorOfVariable = new HashMap<>();
  private final List<Condition> conditions = new ArrayList<>();

  /// The generators that must share a lambda with the next.
  private final BitSet joinsNext = new BitSet();

  /// The generators whose columns anything names.
  private final BitSet named = new BitSet();

  private @Nullable Expr filter;

  SelectList(Calls calls) {
    simplifier = new Simplifier(calls);
  }

  void add(String name, Expr expr, Span span) {
    items.add(new Item(name, expr, span, null, join(expr, -1)));
    Limits.checkOutputs(items.size());
  }

  void add(Exploding generator) {
    int number = generators.size();
    join(generator.array(), number);
    generators.add(generator);
    generatorOfVariable.put(generator.element().id(), number);
    generatorOfVariable.put(generator.index().id(), number);
    generator
        .columns()
        .forEach(
            column ->
                items.add(
                    new Item(
                        column.name(), column.expr(), generator.call().span(), column, number)));
    Limits.checkOutputs(items.size());
  }

  /// The parts that name no generator's column stay a filter of the input rows.
  void filter(Expr condition, Span span) {
    Deque<Expr> parts = new ArrayDeque<>(List.of(condition));
    Expr ofRows = null;
    while (!parts.isEmpty()) {
      Expr part = parts.pop();
      if (!generators.isEmpty()
          && part instanceof Expr.Logical(boolean isAnd, Expr left, Expr right)
          && isAnd) {
        parts.push(right);
        parts.push(left);
        continue;
      }
      int generator = join(part, -1);
      if (generator >= 0) {
        conditions.add(new Condition(part, generator));
      } else {
        ofRows = and(ofRows, part);
      }
    }
    filter = ofRows == null ? null : simplifier.asPredicate(simplifier.simplifyRoot(ofRows, span));
  }

  /// Puts the generators that an expression names, and the one that it belongs to, in one group.
  /// Returns the last of them.
  private int join(Expr expr, int owner) {
    BitSet used = new BitSet();
    if (!generators.isEmpty()) {
      Trees.all(new ArrayDeque<>(List.of(expr)))
          .forEach(
              part -> {
                if (part instanceof Expr.Variable variable
                    && generatorOfVariable.containsKey(variable.id())) {
                  used.set(generatorOfVariable.get(variable.id()));
                }
              });
    }
    int last = Math.max(used.length() - 1, owner);
    if (!used.isEmpty()) {
      named.set(used.nextSetBit(0), last + 1);
      joinsNext.set(used.nextSetBit(0), last);
    }
    return last;
  }

  List<Named> outputs() {
    return items.stream().map(item -> new Named(item.name(), item.expr())).toList();
  }

  /// The column of the result that has a key's values. It is a new one unless a computed output is
  /// the key.
  @SuppressWarnings("ReferenceEquality") // A name gives the very object.
  int key(Expr key, Span span) {
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i).expr() == key
          && items.get(i).own() == null
          && !(key instanceof Expr.Column)) {
        return i;
      }
    }
    add(span.text(), key, span);
    return items.size() - 1;
  }

  Projection project(
      List<DataType.Field> columns, List<DataType.Field> parameters, @Nullable Top top) {
    List<Output> outputs = new ArrayList<>();
    List<Generation.Generator> groups = new ArrayList<>();
    Generation.Column[] result = new Generation.Column[items.size()];
    Expr needed = null;
    for (int first = 0, last; first < generators.size(); first = last + 1) {
      last = joinsNext.nextClearBit(first);
      Exploding leader = generators.get(first);
      List<Item> members = new ArrayList<>();
      for (int i = 0; i < items.size(); i++) {
        Item item = items.get(i);
        if (item.generator() >= first && item.generator() <= last) {
          Exploding.Column own = named.get(first) ? null : item.own();
          result[i] =
              new Generation.Column(
                  field(item),
                  outputs.size(),
                  own == null ? Generation.Part.FIELD : own.part(),
                  own == null ? members.size() : own.ordinal());
          members.add(item);
        }
      }
      Expr array =
          simplified(
              named.get(first) ? finished(first, last, members) : leader.array(),
              leader.call().span());
      boolean isOuter = leader.isOuter() && !named.get(first);
      outputs.add(
          new Output(
              members.isEmpty() ? leader.call().name() : members.getFirst().name(), array, needed));
      groups.add(
          new Generation.Generator(
              generators.subList(first, last + 1).stream()
                  .map(each -> each.call().span().text())
                  .collect(Collectors.joining(", ")),
              isOuter));
      needed = isOuter ? needed : and(needed, Exploding.hasRows(leader.call(), array));
    }
    for (int i = 0; i < items.size(); i++) {
      Item item = items.get(i);
      if (item.generator() < 0) {
        result[i] = new Generation.Column(field(item), outputs.size(), Generation.Part.WHOLE, 0);
        outputs.add(new Output(item.name(), simplified(item.expr(), item.span()), needed));
      }
    }
    return new Projection(
        columns,
        parameters,
        outputs,
        filter,
        groups.isEmpty() ? null : new Generation(groups, List.of(result)),
        top);
  }

  /// An array with a struct of the columns for each row that a group of generators gives.
  private Expr finished(int first, int last, List<Item> members) {
    CallBuilder call = generators.get(last).call();
    Expr row =
        call.struct(
            IntStream.range(0, members.size()).mapToObj(i -> "c" + i).toList(),
            members.stream().map(Item::expr).toList());
    Expr condition = null;
    for (Condition each : conditions) {
      condition =
          each.generator() >= first && each.generator() <= last
              ? and(condition, each.expr())
              : condition;
    }
    Expr rows =
        generators.get(last).transform(condition == null ? row : Exploding.when(condition, row));
    rows = condition == null ? rows : call.filter(rows, each -> call.call("isnotnull", each));
    for (int outer = last - 1; outer >= first; outer--) {
      rows =
          call.call(
              "flatten",
              generators
                  .get(outer)
                  .transform(
                      new Expr.Coalesce(List.of(rows, new Expr.Literal(List.of(), rows.type())))));
    }
    return rows;
  }

  private Expr simplified(Expr expr, Span span) {
    return expr instanceof Expr.Column ? expr : simplifier.simplifyRoot(expr, span);
  }

  private static DataType.Field field(Item item) {
    return new DataType.Field(item.name(), item.expr().type());
  }

  private static Expr and(@Nullable Expr left, Expr right) {
    return left == null ? right : new Expr.Logical(true, left, right);
  }
}
