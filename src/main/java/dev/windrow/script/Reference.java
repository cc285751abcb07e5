package dev.windrow.script;

import dev.windrow.script.Value.Day;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A variable or a template expression in SQL.
 *
 * @param name the variable without its namespace, or the whole expression; empty for a template's
 *     tag or comment
 */
record Reference(Span span, String name, boolean doubleBraces) {
  private static final Pattern SYNTAX =
      Pattern.compile(
          String.join(
              "|",
              "\\$\\{(?:(?:hivevar|hiveconf|sparkconf|spark|env|system):)?([^{}\n]{1,200})}",
              "\\$\\[([^\\]\n]{0,30}(?:yyyy|MM|dd|HH)[^\\]\n]{0,50})]",
              "\\$([A-Za-z_]\\w*|\\d)",
              "\\{([A-Za-z_][\\w.]*)}",
              "\\{\\{-?\\s*([^{}]{1,300}?)\\s*-?}}",
              "\\{%[^{}]{1,300}%}",
              "\\{#[^#]{0,2000}#}"));
  private static final int DOUBLE_BRACES = 5;

  static List<Reference> in(String text) {
    List<Reference> references = new ArrayList<>();
    Matcher match = SYNTAX.matcher(text);
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      if ((next == '$' || next == '{') && match.region(at, text.length()).lookingAt()) {
        String name = "";
        for (int group = 1; group <= match.groupCount(); group++) {
          name = Objects.toString(match.group(group), name);
        }
        references.add(
            new Reference(new Span(at, match.end()), name, match.group(DOUBLE_BRACES) != null));
        at = match.end() - 1;
      }
    }
    return references;
  }

  /** The day that a scheduler is documented to put here. */
  Optional<Day> day() {
    return doubleBraces
        ? DateExpressions.ofAirflow(name)
        : DateExpressions.ofDolphinScheduler(name);
  }
}
