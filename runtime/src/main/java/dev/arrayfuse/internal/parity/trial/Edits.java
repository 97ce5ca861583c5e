package dev.arrayfuse.internal.parity.trial;

import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.expr.parse.Ast;
import dev.arrayfuse.internal.expr.parse.Parser;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Rewrites the text of a select list that parses. It knows nothing of types or scopes: an edit
/// that does not compile is thrown away by whoever tries it.
public final class Edits {
  /// Bounds the memory that the edits of a huge expression take. The later ones come up once the
  /// earlier ones have made it smaller.
  private static final int MOST_EDITS = 3000;

  private Edits() {}

  /// Splits the entries that hold several outputs.
  public static List<String> onePerOutput(List<String> select) {
    List<String> outputs = new ArrayList<>();
    for (String entry : select) {
      List<Ast.Item> items = parse(entry);
      if (items.size() == 1) {
        outputs.add(entry);
      } else {
        items.forEach(item -> outputs.add(item.span().text() + aliasOf(item)));
      }
    }
    return outputs;
  }

  /// The output of that name, and the earlier ones that it names. Each entry holds one output.
  public static List<String> neededFor(List<String> select, String output) {
    Set<String> wanted = new HashSet<>(List.of(output.toLowerCase(Locale.ROOT)));
    List<String> needed = new ArrayList<>();
    for (String entry : select.reversed()) {
      Ast.Item item = parse(entry).getFirst();
      String name = Objects.requireNonNullElse(item.alias(), item.span().text());
      if (Stream.concat(Stream.of(name), item.aliases().stream())
          .anyMatch(each -> wanted.contains(each.toLowerCase(Locale.ROOT)))) {
        needed.addFirst(entry);
        names(item.value()).forEach(used -> wanted.add(used.name().toLowerCase(Locale.ROOT)));
      }
    }
    return needed;
  }

  /// Select lists with one output fewer or one output shorter, the boldest edits first.
  public static List<List<String>> of(List<String> select) {
    return Stacks.deep(
        () -> {
          List<List<String>> edits = new ArrayList<>();
          for (int i = 0; i < select.size() - 1; i++) {
            edits.add(inlining(select, i));
          }
          for (int i = 0; i < select.size() && edits.size() < MOST_EDITS; i++) {
            for (String shorter : shorter(select.get(i))) {
              List<String> edit = new ArrayList<>(select);
              edit.set(i, shorter);
              edits.add(edit);
            }
          }
          return edits;
        });
  }

  /// Drops an output, and writes it out wherever a later one names it.
  private static List<String> inlining(List<String> select, int index) {
    Ast.Item dropped = parse(select.get(index)).getFirst();
    List<String> rest = new ArrayList<>(select.subList(0, index));
    for (String later : select.subList(index + 1, select.size())) {
      StringBuilder text = new StringBuilder(later);
      names(parse(later).getFirst().value())
          .filter(name -> name.name().equalsIgnoreCase(dropped.alias()))
          .map(Ast.Name::span)
          .distinct()
          .sorted(Comparator.comparingInt(Span::start).reversed())
          .forEach(
              span -> text.replace(span.start(), span.end(), "(" + dropped.span().text() + ")"));
      rest.add(text.toString());
    }
    return rest;
  }

  /// The whole is replaced by any of its parts. A part is replaced by its nearest parts, by a name
  /// in it, or by a constant.
  private static List<String> shorter(String entry) {
    Ast root = parse(entry).getFirst().value();
    return Stream.concat(
            replacements(root, within(root).map(Edits::text)),
            within(root)
                .flatMap(
                    node -> {
                      Stream<Ast> near =
                          parts(node).stream()
                              .flatMap(
                                  part -> Stream.concat(Stream.of(part), parts(part).stream()));
                      Stream<String> texts = Stream.concat(names(node), near).map(Edits::text);
                      return replacements(node, Stream.concat(texts, Stream.of("1", "true")));
                    }))
        .distinct()
        .limit(MOST_EDITS)
        .toList();
  }

  private static Stream<String> replacements(Ast node, Stream<String> texts) {
    Span span = withParentheses(node.span());
    return texts
        .filter(text -> text.length() < span.end() - span.start())
        .map(
            text ->
                span.source().substring(0, span.start())
                    + text
                    + span.source().substring(span.end()));
  }

  private static String text(Ast node) {
    return withParentheses(node.span()).text();
  }

  /// Takes in the parentheses that only group, and not those of a call.
  private static Span withParentheses(Span span) {
    String source = span.source();
    int start = span.start();
    boolean grouped =
        source.startsWith("(", start - 1)
            && source.startsWith(")", span.end())
            && (start == 1 || !Character.isJavaIdentifierPart(source.charAt(start - 2)));
    return grouped ? withParentheses(new Span(source, start - 1, span.end() + 1)) : span;
  }

  private static Stream<Ast.Name> names(Ast node) {
    return within(node).filter(Ast.Name.class::isInstance).map(Ast.Name.class::cast);
  }

  /// The node and all its parts, the outer ones first.
  private static Stream<Ast> within(Ast node) {
    List<Ast> all = new ArrayList<>(List.of(node));
    for (int i = 0; i < all.size(); i++) {
      all.addAll(parts(all.get(i)));
    }
    return all.stream();
  }

  /// A lambda is no value, so its body stands for it.
  private static List<Ast> parts(Ast node) {
    return switch (node) {
      case Ast.Constant _, Ast.Name _, Ast.Parameter _, Ast.Star _ -> List.of();
      case Ast.Call call ->
          call.arguments().stream()
              .map(argument -> argument instanceof Ast.Lambda lambda ? lambda.body() : argument)
              .toList();
      case Ast.Cast cast -> List.of(cast.value());
      case Ast.Aliased aliased -> List.of(aliased.value());
      case Ast.Subscript subscript -> List.of(subscript.base(), subscript.index());
      case Ast.Lambda lambda -> List.of(lambda.body());
      case Ast.Case choice -> {
        List<Ast> parts = new ArrayList<>();
        Stream.ofNullable(choice.operand()).forEach(parts::add);
        choice.branches().forEach(when -> parts.addAll(List.of(when.condition(), when.result())));
        Stream.ofNullable(choice.otherwise()).forEach(parts::add);
        yield parts;
      }
    };
  }

  private static String aliasOf(Ast.Item item) {
    String aliases =
        item.aliases().stream()
            .map(alias -> "`" + alias.replace("`", "``") + "`")
            .collect(Collectors.joining(", "));
    return aliases.isEmpty()
        ? ""
        : item.alias() != null ? " AS " + aliases : " AS (" + aliases + ")";
  }

  private static List<Ast.Item> parse(String entry) {
    return Stacks.deep(() -> Parser.selectList(entry));
  }
}
