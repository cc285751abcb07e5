package dev.windrow.engine;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.function.DoubleConsumer;
import org.apache.spark.SparkContext;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.hive.execution.HiveTableScanExec;

/** Adds up what tasks and scans report. Scans give the bytes, which tasks get wrong. */
final class UsageMeter extends SparkListener {
  private final Map<Long, SparkPlan> scans = new HashMap<>();
  private Usage tasks = Usage.NONE;
  private DoubleConsumer progress = share -> {};
  private int stageTasks = 1;
  private int tasksDone;

  synchronized void onProgress(DoubleConsumer listener) {
    progress = listener;
  }

  Usage take(SparkContext context) {
    try {
      context.listenerBus().waitUntilEmpty();
    } catch (TimeoutException behind) {
      // Late events count towards the next statement, which is better than failing this one.
    }
    return take();
  }

  @Override
  public synchronized void onStageSubmitted(SparkListenerStageSubmitted event) {
    stageTasks = Math.max(1, event.stageInfo().numTasks());
    tasksDone = 0;
  }

  @Override
  public synchronized void onTaskEnd(SparkListenerTaskEnd event) {
    TaskMetrics metrics = event.taskMetrics();
    if (metrics != null) {
      tasks =
          tasks.plus(
              new Usage(
                  metrics.executorCpuTime() / 1e9,
                  metrics.outputMetrics().recordsWritten(),
                  metrics.outputMetrics().bytesWritten(),
                  Map.of()));
    }
    tasksDone++;
    progress.accept(Math.min(1, (double) tasksDone / stageTasks));
  }

  @Override
  public synchronized void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof SparkListenerSQLExecutionEnd end
        && end.qe() != null
        && end.executionFailure().isEmpty()) {
      addScans(end.qe().executedPlan());
    }
  }

  private synchronized Usage take() {
    Usage usage = tasks;
    for (SparkPlan scan : scans.values()) {
      usage = usage.plus(new Usage(0, 0, 0, read(scan)));
    }
    tasks = Usage.NONE;
    scans.clear();
    return usage;
  }

  private void addScans(SparkPlan plan) {
    if (plan instanceof FileSourceScanExec || plan instanceof HiveTableScanExec) {
      scans.put(plan.metrics().apply("numOutputRows").id(), plan);
    } else if (plan instanceof AdaptiveSparkPlanExec adaptive) {
      // The final plan leaves out the stages that turned out to be empty.
      addScans(adaptive.initialPlan());
      addScans(adaptive.executedPlan());
    } else if (plan instanceof QueryStageExec stage) {
      addScans(stage.plan());
    }
    Scala.list(plan.children()).forEach(this::addScans);
    Scala.list(plan.subqueries()).forEach(this::addScans);
  }

  private static Map<String, Usage.Read> read(SparkPlan scan) {
    long rows = metric(scan, "numOutputRows");
    if (scan instanceof HiveTableScanExec hive) {
      int partitions =
          hive.relation().isPartitioned() && rows > 0 ? hive.prunedPartitions().size() : 0;
      return Map.of(
          name(hive.relation().tableMeta().identifier()), new Usage.Read(partitions, rows, 0));
    }
    Usage.Read read =
        new Usage.Read(metric(scan, "numPartitions"), rows, metric(scan, "filesSize"));
    return Scala.optional(((FileSourceScanExec) scan).tableIdentifier())
        .map(table -> Map.of(name(table), read))
        .orElse(Map.of());
  }

  private static long metric(SparkPlan scan, String name) {
    return Scala.optional(scan.metrics().get(name)).map(metric -> metric.value()).orElse(0L);
  }

  private static String name(TableIdentifier table) {
    return Scala.optional(table.database()).map(name -> name + ".").orElse("") + table.table();
  }
}
