package dev.windrow.script;

import dev.windrow.script.Placeholder.Kind;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A statement as its job holds it, with stand-ins for variables that only a run would bind. */
public final class JobStatement {
  /** The run date that stand-ins are for: a Wednesday, far from the ends of its month. */
  public static final LocalDate SAMPLE_DATE = LocalDate.of(2029, 11, 21);

  /**
   * The text in the place of a variable.
   *
   * @param variable as the user wrote it
   * @param value the text on any run date
   * @param guessed whether the text is arbitrary, or a date in a form that is only likely
   */
  public record Filling(
      Span span, String variable, Function<LocalDate, String> value, boolean guessed) {}

  private final MappedText template;
  private final List<Placeholder> placeholders;
  private final MappedText sql;
  private final List<Filling> fillings = new ArrayList<>();

  JobStatement(MappedText template, List<Placeholder> placeholders) {
    this.template = template;
    this.placeholders = placeholders;
    Edits values = new Edits();
    int growth = 0;
    for (Placeholder each : placeholders) {
      String value = each.on(SAMPLE_DATE);
      int start = each.span().start() + growth;
      values.replace(each.span(), value);
      growth += value.length() - (each.span().end() - each.span().start());
      boolean guessed =
          Set.of(Kind.GUESSED, Kind.LIKELY_DATE, Kind.UNKNOWN_SQL).contains(each.kind());
      fillings.add(
          new Filling(new Span(start, start + value.length()), written(each), each::on, guessed));
    }
    this.sql = values.isEmpty() ? template : template.with(values);
  }

  /** Whether a name is nothing but a variable, and so may be another table in every file. */
  public static boolean isVariable(String name) {
    return name.startsWith(Placeholders.NAME_PREFIX) && name.endsWith("_");
  }

  /** The statement as it would be on {@link #SAMPLE_DATE}. */
  public MappedText sql() {
    return sql;
  }

  public List<Filling> fillings() {
    return fillings;
  }

  /** Whether a variable stands where it could hold any SQL, such as a whole condition. */
  public boolean isPartlyUnknown() {
    return has(Kind.UNKNOWN_SQL);
  }

  /**
   * The same with other text for the last unknown variable before a syntax error, if any is left.
   */
  public Optional<JobStatement> rereadBefore(int offset) {
    for (int i = placeholders.size() - 1; i >= 0; i--) {
      Placeholder suspect = placeholders.get(i);
      if (fillings.get(i).span.start() <= offset && suspect.readings().size() > 1) {
        List<Placeholder> others = new ArrayList<>(placeholders);
        others.set(i, suspect.nextReading());
        return Optional.of(new JobStatement(template, others));
      }
    }
    return Optional.empty();
  }

  /** Puts the user's variables back into a message that quotes this statement. */
  public String inUsersWords(String message) {
    List<Filling> longestFirst = new ArrayList<>(fillings);
    longestFirst.sort(Comparator.comparingInt(each -> each.span.start() - each.span.end()));
    String restored = message;
    for (Filling each : longestFirst) {
      if (isTelltale(each)) {
        restored = restored.replace(each.span.of(sql.text()), each.variable);
      }
    }
    return restored;
  }

  public MappedText rewritten(JobFile.Rewrite rewrite) {
    return sql.with(rewrite.edits(span -> span.of(sql.text()), UnaryOperator.identity()));
  }

  /** Where a part of {@link #sql} stands in the file. */
  public Span inFile(Span span) {
    return new Span(sql.origin(span.start()), sql.origin(span.end()));
  }

  /**
   * False if the rewrite cuts through a variable or spells out a stand-in, or if variables bring
   * SQL of their own, which may be other SQL on another run.
   */
  boolean isRewritable(JobFile.Rewrite rewrite) {
    List<Span> touched = new ArrayList<>();
    Edits ownText =
        rewrite.edits(
            copied -> {
              touched.add(copied);
              return " ";
            },
            UnaryOperator.identity());
    ownText.inOrder().forEach(edit -> touched.add(edit.span()));
    return !has(Kind.UNKNOWN_SQL)
        && !has(Kind.KNOWN_SQL)
        && IntStream.range(0, sql.text().length())
            .allMatch(at -> sql.origin(at) <= sql.origin(at + 1))
        && touched.stream()
            .noneMatch(span -> cutsVariable(span.start()) || cutsVariable(span.end()))
        && ownText.inOrder().stream().noneMatch(edit -> holdsStandIn(edit.text()));
  }

  private boolean cutsVariable(int offset) {
    return fillings.stream()
        .anyMatch(each -> each.span.start() < offset && offset < each.span.end());
  }

  private boolean holdsStandIn(String text) {
    return fillings.stream()
        .anyMatch(each -> isTelltale(each) && text.contains(each.span.of(sql.text())));
  }

  /** Whether the text, wherever it turns up, can only have come from the variable. */
  private boolean isTelltale(Filling filling) {
    String text = filling.span.of(sql.text());
    return text.startsWith(Placeholders.NAME_PREFIX)
        || (text.length() > 4 && !text.equals(filling.value.apply(LocalDate.EPOCH)));
  }

  private String written(Placeholder placeholder) {
    Span span = placeholder.span();
    Span origin = new Span(template.origin(span.start()), template.origin(span.end()));
    String reference = span.of(template.text());
    if (origin.end() <= origin.start()) {
      return reference;
    }
    // A quote that closes after the variable is no part of it.
    return origin.of(template.file().text()).replaceAll("(?s)^\\\\|[\"']+$", "");
  }

  private boolean has(Kind kind) {
    return placeholders.stream().anyMatch(each -> each.kind() == kind);
  }
}
