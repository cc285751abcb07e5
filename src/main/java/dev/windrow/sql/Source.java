package dev.windrow.sql;

import dev.windrow.script.Span;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierListContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierReferenceContext;
import org.jspecify.annotations.Nullable;

/** The text under a parse tree: gives spans and names for its parts. */
final class Source {
  private final String sql;

  /** ANTLR counts code points, and an emoji in a comment is two characters. */
  private final int @Nullable [] characterOffsets;

  Source(String sql) {
    this.sql = sql;
    this.characterOffsets =
        sql.codePointCount(0, sql.length()) == sql.length()
            ? null
            : IntStream.rangeClosed(0, sql.length())
                .filter(at -> at == sql.length() || !Character.isLowSurrogate(sql.charAt(at)))
                .toArray();
  }

  Span span(ParserRuleContext part) {
    int start = part.getStart().getStartIndex();
    int end = Math.max(start, part.getStop().getStopIndex() + 1);
    return characterOffsets == null
        ? new Span(start, end)
        : new Span(characterOffsets[start], characterOffsets[end]);
  }

  String text(ParserRuleContext part) {
    return span(part).of(sql);
  }

  static String name(ParseTree identifier) {
    String text = identifier.getText();
    boolean quoted = text.length() > 1 && text.startsWith("`") && text.endsWith("`");
    return (quoted ? text.substring(1, text.length() - 1).replace("``", "`") : text)
        .toLowerCase(Locale.ROOT);
  }

  static List<String> names(List<? extends ParseTree> identifiers) {
    return identifiers.stream().map(Source::name).toList();
  }

  static List<String> names(@Nullable IdentifierListContext list) {
    return list == null ? List.of() : names(list.identifierSeq().ident);
  }

  static Name tableName(IdentifierReferenceContext reference) {
    return reference.multipartIdentifier() == null
        ? Name.of(reference.getText())
        : new Name(names(reference.multipartIdentifier().parts));
  }
}
