package dev.windrow.script;

import dev.windrow.script.Placeholder.Kind;
import dev.windrow.script.Value.Day;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses text for each reference in a statement, such that it parses and means what the job would.
 */
final class Placeholders {
  /** Starts every name that stands in for a variable. */
  static final String NAME_PREFIX = "wr_var_";

  private static final int MAX_DEPTH = 8;
  private static final int MAX_LENGTH = 100_000;
  private static final int REACH = 80;
  private static final String SOME_NUMBER = "30";
  private static final Pattern BEFORE_NAME =
      Pattern.compile("(?i)(?:\\b(?:from|join|table|into|use|view|exists|database|as)\\s+|\\.)$");
  private static final Pattern BEFORE_CONSTANT =
      Pattern.compile(
          "(?i)(?:[-+*/%<>=]|\\b(?:limit|interval|between)|\\bbetween\\s+\\S+\\s+and|/\\*\\+[^*]*|\\b(?:date_add|date_sub|add_months)\\s*\\([^;]*,)\\s*$");
  private static final Pattern BEFORE_TEXT =
      Pattern.compile("(?i)\\b(?:location|directory|inpath|comment)\\s+$");

  private final String text;

  /** The statement with its references blanked out, as they may hold quotes of their own. */
  private final String masked;

  private final List<Reference> references;
  private final Function<String, @Nullable Value> known;
  private final DateGuesser dates;

  Placeholders(String text, Function<String, @Nullable Value> known, DateGuesser dates) {
    this.text = text;
    this.known = known;
    this.dates = dates;
    this.references = Reference.in(text);
    Edits masks = new Edits();
    references.forEach(
        each -> masks.replace(each.span(), "_".repeat(each.span().end() - each.span().start())));
    this.masked = masks.apply(text);
  }

  List<Placeholder> choose() {
    List<Placeholder> chosen = new ArrayList<>();
    List<Lexeme> lexemes = references.isEmpty() ? List.of() : Lexeme.scan(masked);
    int lexeme = 0;
    for (Reference reference : references) {
      while (!lexemes.get(lexeme).span().contains(reference.span())) {
        lexeme++;
      }
      chosen.add(choose(reference, lexemes.get(lexeme)));
    }
    return chosen;
  }

  private Placeholder choose(Reference reference, Lexeme lexeme) {
    Span span = reference.span();
    if (lexeme.kind() == Lexeme.Kind.COMMENT) {
      return fixed(span, Kind.KNOWN, name(reference));
    }
    if (reference.name().isEmpty()) {
      return fixed(span, Kind.UNKNOWN_SQL, " ");
    }
    if (lexeme.kind() == Lexeme.Kind.CODE) {
      return bare(reference);
    }
    boolean isName = text.charAt(lexeme.span().start()) == '`';
    if (isDated(reference, 0) && !isName) {
      return dated(reference, dateKind(reference));
    }
    if (isConstant(reference)) {
      return fixed(span, Kind.KNOWN, value(reference, LocalDate.EPOCH, 0));
    }
    boolean isCount = before(span).matches("(?is).*interval\\s+['\"]");
    return fixed(span, Kind.GUESSED, isCount ? SOME_NUMBER : name(reference));
  }

  private Placeholder bare(Reference reference) {
    Span span = reference.span();
    Span word = wordAround(span);
    String before = before(span);
    boolean isName =
        !word.equals(span)
            || masked.startsWith(".", span.end())
            || BEFORE_NAME.matcher(before).find();
    boolean isKnown = known.apply(reference.name()) instanceof Value.Text;
    if (isDated(reference, 0) && (isKnown || !isName || isAmongNumbers(word))) {
      return dated(
          reference,
          value(reference, LocalDate.EPOCH, 0).contains("(")
              ? Kind.KNOWN_SQL
              : dateKind(reference));
    }
    if (isKnown) {
      String value = value(reference, LocalDate.EPOCH, 0);
      boolean isToken = value.matches("[\\w.]+|'[^']*'");
      return fixed(span, isToken ? Kind.KNOWN : Kind.KNOWN_SQL, value);
    }
    if (isName) {
      return fixed(span, Kind.GUESSED, name(reference));
    }
    if (BEFORE_CONSTANT.matcher(before).find() && !before.stripTrailing().endsWith("select *")) {
      return fixed(span, Kind.GUESSED, SOME_NUMBER);
    }
    String name = name(reference);
    return BEFORE_TEXT.matcher(before).find()
        ? fixed(span, Kind.GUESSED, "'" + name + "'")
        : fixed(span, Kind.UNKNOWN_SQL, name, " ", SOME_NUMBER, name + " string");
  }

  /** As in <code>${year}${month}${day}</code>, where a longer word is no name. */
  private boolean isAmongNumbers(Span word) {
    return word.of(masked).matches("[_\\d]+") && before(word).matches("(?s).*[<>=]\\s*");
  }

  private Kind dateKind(Reference reference) {
    boolean isStated = known.apply(reference.name()) != null || reference.day().isPresent();
    return isStated ? Kind.DATE : Kind.LIKELY_DATE;
  }

  private Placeholder dated(Reference reference, Kind kind) {
    return new Placeholder(reference.span(), kind, List.of(day -> value(reference, day, 0)));
  }

  private static Placeholder fixed(Span span, Kind kind, String... readings) {
    return new Placeholder(
        span,
        kind,
        Stream.of(readings).<Function<LocalDate, String>>map(each -> day -> each).toList());
  }

  private Optional<Value> lookUp(Reference reference) {
    return Optional.<Value>ofNullable(known.apply(reference.name()))
        .or(reference::day)
        .or(() -> dates.guess(reference.name()));
  }

  private boolean isConstant(Reference reference) {
    return known.apply(reference.name()) instanceof Value.Text;
  }

  private boolean isDated(Reference reference, int depth) {
    Value value = lookUp(reference).orElse(null);
    return value instanceof Value.Text inner
        ? depth < MAX_DEPTH
            && Reference.in(inner.template()).stream()
                .filter(each -> !each.name().equals(reference.name()))
                .anyMatch(each -> isDated(each, depth + 1))
        : value instanceof Day;
  }

  private String value(Reference reference, LocalDate runDate, int depth) {
    Value value = lookUp(reference).orElse(null);
    if (value instanceof Day day) {
      return day.on(runDate);
    }
    if (!(value instanceof Value.Text inner) || depth == MAX_DEPTH) {
      return name(reference);
    }
    Edits values = new Edits();
    int length = 0;
    for (Reference each : Reference.in(inner.template())) {
      boolean expands = length < MAX_LENGTH && !each.name().equals(reference.name());
      String expanded = expands ? value(each, runDate, depth + 1) : name(each);
      length += expanded.length();
      values.replace(each.span(), expanded);
    }
    return values.apply(inner.template());
  }

  private static String name(Reference reference) {
    return NAME_PREFIX + reference.name().toLowerCase(Locale.ROOT).replaceAll("\\W+", "_") + "_";
  }

  private String before(Span span) {
    return masked.substring(Math.max(0, span.start() - REACH), span.start());
  }

  private Span wordAround(Span span) {
    int start = span.start();
    int end = span.end();
    while (start > 0 && Character.isJavaIdentifierPart(masked.charAt(start - 1))) {
      start--;
    }
    while (end < masked.length() && Character.isJavaIdentifierPart(masked.charAt(end))) {
      end++;
    }
    return new Span(start, end);
  }
}
