package dev.windrow.cli;

import static java.util.Objects.requireNonNull;

import dev.windrow.catalog.Dialect;
import dev.windrow.engine.EmbeddedSpark;
import dev.windrow.script.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description = "Builds a sample warehouse, and runs a 60-day job on it both ways.")
final class DemoCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = "--keep",
      paramLabel = "DIR",
      description = "Builds the warehouse in this new folder, and leaves it there.")
  private @Nullable Path keep;

  @Option(names = "--rows", paramLabel = "N", description = "Clicks a day. Default: 500000.")
  private int rowsADay = 500_000;

  @Override
  public Integer call() throws IOException {
    if (keep != null && Files.exists(keep)) {
      throw new UserError(keep + " exists already; name a new folder");
    } else if (rowsADay < 1) {
      throw new UserError("--rows must be at least 1");
    }
    Path home = keep != null ? keep : Files.createTempDirectory("windrow-demo");
    if (keep == null) {
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(home.toFile())));
    }
    try (EmbeddedSpark spark = EmbeddedSpark.start(home, Dialect.SPARK3, Map.of())) {
      return new Demo(spark.newSession(), requireNonNull(spec).commandLine().getOut())
              .play(rowsADay)
          ? 0
          : 1;
    }
  }
}
