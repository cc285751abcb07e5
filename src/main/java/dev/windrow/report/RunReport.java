package dev.windrow.report;

import dev.windrow.engine.Usage;
import dev.windrow.run.Outcome;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code run --report} writes. It holds no SQL, since variables may be secrets. */
public record RunReport(List<Entry> statements) {
  /** One statement on one date. */
  public record Entry(
      String file,
      int line,
      @Nullable String date,
      String strategy,
      @Nullable String reason,
      List<String> sourceTables,
      long sourcePartitionsRead,
      long sourcePartitionsSkipped,
      long rowsRead,
      long bytesRead,
      long rowsWritten,
      long bytesWritten,
      double cpuSeconds,
      double wallSeconds,
      List<Outcome.Incremental> windows) {
    public static Entry of(Outcome outcome, @Nullable LocalDate date) {
      Usage usage = outcome.usage();
      return new Entry(
          outcome.location().file(),
          outcome.location().line(),
          date == null ? null : date.toString(),
          outcome.strategy(),
          outcome.mainReason().map(why -> why.reason().toString()).orElse(null),
          Stream.concat(
                  outcome.windows().stream().map(Outcome.Incremental::table),
                  usage.scans().keySet().stream())
              .distinct()
              .toList(),
          outcome.sourcePartitionsRead(),
          outcome.windows().stream().mapToLong(Outcome.Incremental::partitionsSkipped).sum(),
          usage.read().rows(),
          usage.read().bytes(),
          usage.rowsWritten(),
          usage.bytesWritten(),
          usage.cpuSeconds(),
          outcome.wallSeconds(),
          outcome.windows());
    }
  }

  public String html() {
    StringOutput page = new StringOutput();
    TemplateEngine.createPrecompiled(ContentType.Html).render("run.jte", this, page);
    return page.toString();
  }
}
