package dev.windrow.report;

import dev.windrow.run.Explanation;
import dev.windrow.window.Dates;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/** An {@link Explanation} for a terminal. */
public final class ExplainText {
  private ExplainText() {}

  public static String of(Explanation explanation) {
    StringBuilder text = new StringBuilder();
    text.append(
        "%s:%d: %s\n".formatted(explanation.file(), explanation.line(), explanation.strategy()));
    explanation.windows().forEach(window -> text.append(window(window).indent(2)));
    for (Explanation.Refused refused : explanation.refusals()) {
      String subject = refused.table().isEmpty() ? "" : refused.table() + ": ";
      text.append(
          "%s at %s:%d:%d\n  %s%s\n  To qualify: %s"
              .formatted(
                  refused.name(),
                  refused.file(),
                  refused.line(),
                  refused.column(),
                  subject,
                  refused.message(),
                  refused.remedy())
              .indent(2));
    }
    explanation.statements().forEach(sql -> text.append(step("Then the statement", sql).indent(2)));
    return text.toString().replaceAll("(?m)^ +$", "");
  }

  private static String window(Explanation.ExplainedWindow window) {
    StringBuilder text = new StringBuilder();
    text.append(
        "Window   %s (line %d): %s; %d present\n"
            .formatted(window.table(), window.line(), window.window(), window.days()));
    text.append("Missing  ").append(days(window.missingDays())).append('\n');
    text.append("Stale    ").append(days(window.staleDays())).append('\n');
    text.append(
        String.format(
            Locale.ROOT,
            "State    %d pieces, %,d rows, %s\n",
            window.statePieces(),
            window.stateRows(),
            FileUtils.byteCountToDisplaySize(window.stateBytes())));
    text.append("Estimated CPU on a steady day\n");
    for (Explanation.Estimate estimate : window.strategies()) {
      String cost =
          estimate.cpuSeconds() == null
              ? "does not fit: " + estimate.misfit()
              : String.format(Locale.ROOT, "%.1f s", estimate.cpuSeconds());
      text.append(
          "%s %-14s %s\n"
              .formatted(
                  estimate.strategy().equals(window.strategy()) ? ">" : " ",
                  estimate.strategy(),
                  cost));
    }
    if (window.note() != null) {
      text.append("Note     ").append(window.note()).append('\n');
    }
    Set<String> shown = new HashSet<>();
    for (Explanation.ExplainedStep step : window.steps()) {
      boolean isNew = shown.add(Dates.mask(step.sql()));
      text.append(
          isNew
              ? step("Store " + step.purpose(), step.sql())
              : "-- Likewise " + step.purpose() + "\n");
    }
    return text.toString();
  }

  private static String step(String title, String sql) {
    return "\n-- " + title + "\n" + sql.replaceAll("\n\\s*\n", "\n").strip() + ";\n";
  }

  private static String days(List<String> days) {
    if (days.size() > 6) {
      return days.size() + " days, from " + days.get(0) + " to " + days.get(days.size() - 1);
    }
    return days.isEmpty() ? "none" : String.join(", ", days);
  }
}
