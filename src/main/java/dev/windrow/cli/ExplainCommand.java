package dev.windrow.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.windrow.engine.EmbeddedSpark;
import dev.windrow.report.ExplainText;
import dev.windrow.report.Json;
import dev.windrow.run.Batch;
import dev.windrow.run.Explainer;
import dev.windrow.run.Explanation;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "explain",
    description = "Shows what run would do and why, with its SQL. Writes nothing.")
final class ExplainCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    JSON
  }

  @Spec private @Nullable CommandSpec spec;
  @Mixin private ScriptOptions scripts = new ScriptOptions();
  @Mixin private EngineOptions engine = new EngineOptions();

  @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
  private Format format = Format.TEXT;

  @Override
  public Integer call() {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    Iterable<Batch.Job> jobs = scripts.batch(engine.settings()).jobs();
    Progress progress = new Progress(spec.commandLine().getErr(), scripts.isSilent());
    List<Explanation> explanations = new ArrayList<>();
    try (EmbeddedSpark spark = engine.start(progress)) {
      for (Batch.Job job : jobs) {
        explanations.addAll(new Explainer(spark.newSession(), engine.options()).explain(job));
      }
    }
    out.print(
        format == Format.JSON
            ? Json.of(Map.of("statements", explanations))
            : explanations.stream().map(ExplainText::of).collect(joining("\n")));
    return 0;
  }
}
