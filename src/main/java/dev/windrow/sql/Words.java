package dev.windrow.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;

/** A run of tokens, for reading statements that Spark's grammar may not know. */
record Words(List<String> all) {
  static Words of(String sql) {
    return new Words(
        Tokens.lexer(sql).getAllTokens().stream()
            .filter(token -> token.getChannel() == Token.DEFAULT_CHANNEL)
            .map(Token::getText)
            .toList());
  }

  int size() {
    return all.size();
  }

  /** In lower case and without backticks; empty past the end. */
  String at(int index) {
    return index < size() ? all.get(index).replace("`", "").toLowerCase(Locale.ROOT) : "";
  }

  /** As written, but without the quotes of a string. */
  String value(int index) {
    return index < size() ? all.get(index).replaceAll("(?s)^(['\"])(.*)\\1$", "$2") : "";
  }

  boolean startsWith(String... words) {
    return words.length <= size()
        && IntStream.range(0, words.length).allMatch(i -> all.get(i).equalsIgnoreCase(words[i]));
  }

  Words from(int index) {
    return new Words(all.subList(Math.min(index, size()), size()));
  }

  /** These words without any of some optional ones at their start. */
  Words skipping(String... optional) {
    return size() > 0 && Stream.of(optional).anyMatch(this::startsWith)
        ? from(1).skipping(optional)
        : this;
  }

  /** What follows a phrase that stands outside all parentheses. */
  Optional<Words> after(String... phrase) {
    for (int i = 0, depth = 0; i < size(); i++) {
      if (depth == 0 && from(i).startsWith(phrase)) {
        return Optional.of(from(i + phrase.length));
      }
      depth += all.get(i).equals("(") ? 1 : all.get(i).equals(")") ? -1 : 0;
    }
    return Optional.empty();
  }

  /** The dotted name at the start. */
  Name name() {
    List<String> parts = new ArrayList<>(List.of(at(0).split("\\.", -1)));
    for (int i = 1; i < nameLength(); i += 2) {
      parts.add(at(i + 1));
    }
    return new Name(parts);
  }

  Words afterName() {
    return from(nameLength());
  }

  /** The items of the list in parentheses at the start; none if there is no such list. */
  List<Words> items() {
    List<Words> items = new ArrayList<>();
    int first = 1;
    int depth = 0;
    int types = 0;
    for (int i = 0; i < size() && startsWith("("); i++) {
      String word = all.get(i);
      depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
      if (word.equals("<") && at(i - 1).matches("array|map|struct|uniontype")) {
        types++;
      } else if (types > 0 && word.charAt(0) == '>') {
        types -= word.length();
      }
      if (depth == 0 || (depth == 1 && types <= 0 && word.equals(","))) {
        items.add(new Words(all.subList(first, i)));
        first = i + 1;
      }
      if (depth == 0) {
        return items;
      }
    }
    return List.of();
  }

  private int nameLength() {
    int length = 1;
    while (at(length).equals(".")) {
      length += 2;
    }
    return length;
  }
}
