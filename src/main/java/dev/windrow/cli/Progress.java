package dev.windrow.cli;

import java.io.PrintWriter;
import java.time.Duration;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi;

/** Tells the user of work that takes long: with a bar on a terminal, and a line in a log. */
final class Progress {
  private static final Duration LONG = Duration.ofSeconds(5);
  private static final int TICKS = 100;

  private final PrintWriter err;
  private final boolean silent;
  private String task = "";
  private long started;
  private @Nullable ProgressBar bar;

  Progress(PrintWriter err, boolean silent) {
    this.err = err;
    this.silent = silent;
  }

  /** A statement starts. */
  synchronized void start(String next) {
    started = System.nanoTime();
    step(next);
  }

  /** A step of it starts. Many short steps make a long wait too. */
  synchronized void step(String next) {
    end();
    task = next;
  }

  /** The share of the running stage that is done. */
  synchronized void advance(double share) {
    if (bar != null) {
      bar.stepTo(Math.round(share * TICKS));
    } else if (!silent && !task.isEmpty() && System.nanoTime() - started > LONG.toNanos()) {
      if (!Ansi.AUTO.enabled()) {
        say("working on " + task);
      } else {
        bar =
            new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(TICKS)
                .setStyle(ProgressBarStyle.ASCII)
                .hideEta()
                .clearDisplayOnFinish()
                .build();
      }
    }
  }

  synchronized void say(String line) {
    end();
    if (!silent) {
      err.println(line);
      err.flush();
    }
  }

  synchronized void end() {
    task = "";
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
