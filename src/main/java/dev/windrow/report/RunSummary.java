package dev.windrow.report;

import dev.windrow.run.Declined;
import dev.windrow.run.Outcome;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The line or two that {@code run} prints for each statement. */
public final class RunSummary {
  private RunSummary() {}

  /** Nothing for a statement that runs no query. */
  public static List<String> of(Outcome outcome, @Nullable LocalDate date) {
    List<String> lines = new ArrayList<>();
    for (Outcome.Incremental window : outcome.windows()) {
      lines.add(
          "%s: read %d of %d days of %s%s, skipped %d%s"
              .formatted(
                  window.strategy(),
                  window.daysRead(),
                  window.days(),
                  window.table(),
                  window.daysChanged() == 0 ? "" : " (" + window.daysChanged() + " changed)",
                  window.days() - window.daysRead(),
                  window.note() == null ? "" : "; " + window.note()));
    }
    outcome.mainReason().ifPresent(why -> lines.add("ran as written: " + reason(why)));
    if (!outcome.windows().isEmpty()) {
      outcome.declined().stream()
          .filter(why -> !why.isRoutine())
          .forEach(why -> lines.add("read as written: " + reason(why)));
    }
    if (lines.isEmpty()) {
      return lines;
    }
    String cost =
        String.format(
            Locale.ROOT,
            " (%.1f s, %.1f s CPU)",
            outcome.wallSeconds(),
            outcome.usage().cpuSeconds());
    lines.set(0, lines.get(0) + cost);
    String place = outcome.location() + (date == null ? "" : " " + date) + ": ";
    return lines.stream().map(line -> place + line).toList();
  }

  private static String reason(Declined why) {
    String subject = why.table().isEmpty() ? "" : why.table() + ": ";
    return subject + why.message().lines().findFirst().orElse("") + " [" + why.reason() + "]";
  }
}
