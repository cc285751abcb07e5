package dev.windrow.cli;

import static java.util.Objects.requireNonNull;

import dev.windrow.engine.EmbeddedSpark;
import dev.windrow.report.Json;
import dev.windrow.report.RunReport;
import dev.windrow.report.RunSummary;
import dev.windrow.run.Batch;
import dev.windrow.run.Outcome;
import dev.windrow.run.Runner;
import dev.windrow.script.MappedText;
import dev.windrow.script.UserError;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description =
        "Runs SQL files as spark-sql does, reading only the new and changed days of each window.")
final class RunCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;
  @Mixin private ScriptOptions scripts = new ScriptOptions();
  @Mixin private EngineOptions engine = new EngineOptions();

  @Option(names = "--keep-going", description = "After a file fails, go on with the next.")
  private boolean keepGoing;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Writes each statement's cost as JSON, or as HTML if FILE ends in .html.")
  private @Nullable Path report;

  private final List<RunReport.Entry> entries = new ArrayList<>();

  @Override
  public Integer call() {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    Iterable<Batch.Job> jobs = scripts.batch(engine.settings()).jobs();
    // A report that cannot be written should stop the run before it has changed anything.
    writeReport();
    Progress progress = new Progress(err, scripts.isSilent());
    int status = 0;
    try (EmbeddedSpark spark = engine.start(progress)) {
      Runner runner = null;
      for (Batch.Job job : jobs) {
        runner = new Runner(spark.newSession(), engine.options(), progress::step);
        try {
          run(job, runner, progress, out);
        } catch (UserError e) {
          progress.end();
          status =
              Main.fail(
                  err,
                  e.getMessage() + (job.date() == null ? "" : " (run date " + job.date() + ")"));
          if (!keepGoing) {
            return status;
          }
        }
      }
      requireNonNull(runner).sweep();
    } finally {
      writeReport();
    }
    return status;
  }

  private void run(Batch.Job job, Runner runner, Progress progress, PrintWriter out) {
    for (MappedText statement : job.statements()) {
      progress.start(statement.locate(0).toString());
      Outcome outcome =
          runner.run(
              statement,
              row -> {
                progress.end();
                out.println(row);
              });
      out.flush();
      entries.add(RunReport.Entry.of(outcome, job.date()));
      RunSummary.of(outcome, job.date()).forEach(progress::say);
    }
    progress.end();
  }

  private void writeReport() {
    if (report != null) {
      RunReport content = new RunReport(entries);
      ReportFile.write(report, content::html, () -> Json.of(content));
    }
  }
}
