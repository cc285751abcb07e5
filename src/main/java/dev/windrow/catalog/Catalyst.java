package dev.windrow.catalog;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Spark's analyzer, with no session. It takes seconds to start, so it starts when first asked, and
 * answers each question once. Threads may share it.
 */
public final class Catalyst {
  private record Question(Rows input, String query) {}

  private static final int MAX_ANSWERS = 2_000;

  private final Dialect dialect;
  private final Map<Question, List<List<@Nullable String>>> answers = new ConcurrentHashMap<>();
  private @Nullable PlanInterpreter interpreter;

  public Catalyst(Dialect dialect) {
    this.dialect = dialect;
  }

  /** Starts it beside other work, where it is likely to be needed. */
  public void warmUp() {
    Rows day = new Rows(List.of(new Column("dt", "string")), List.of(List.of("2024-03-01")));
    Thread thread =
        new Thread(() -> evaluate(day, "SELECT dt > date_sub(dt, 1) FROM " + Catalog.INPUT));
    thread.setDaemon(true);
    thread.start();
  }

  List<Column> columnsOf(String query) {
    return interpreter().columnsOf(query);
  }

  List<List<@Nullable String>> evaluate(Rows input, String query) {
    Question question = new Question(input, query);
    List<List<@Nullable String>> answer = answers.get(question);
    if (answer == null) {
      answer = interpreter().evaluate(input, query);
      if (answers.size() >= MAX_ANSWERS) {
        answers.clear();
      }
      answers.put(question, answer);
    }
    return answer;
  }

  private synchronized PlanInterpreter interpreter() {
    if (interpreter == null) {
      interpreter = new PlanInterpreter(dialect);
    }
    return interpreter;
  }
}
