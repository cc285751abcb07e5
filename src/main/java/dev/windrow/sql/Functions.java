package dev.windrow.sql;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;
import java.util.Set;

/** What is known of built-in functions. A name that is not listed may do anything. */
public final class Functions {
  private static final Properties LISTS = load();
  private static final Set<String> PURE = list("pure");
  private static final Set<String> STRICT = list("strict");
  private static final Set<String> CLOCK = list("clock");
  private static final Set<String> AGGREGATE = list("aggregate");
  private static final Set<String> GENERATOR = list("generator");

  private Functions() {}

  /** A scalar whose result depends only on its arguments and the session's settings. */
  public static boolean isPure(Expr.Call call) {
    return PURE.contains(call.name()) && !readsClock(call);
  }

  /** A pure scalar that is NULL if any argument is. */
  public static boolean isStrict(Expr.Call call) {
    return STRICT.contains(call.name());
  }

  public static boolean readsClock(Expr.Call call) {
    return CLOCK.contains(call.name())
        || (call.name().equals("unix_timestamp") && call.arguments().isEmpty());
  }

  /** An aggregate of its block's groups, not of an OVER window. */
  public static boolean isAggregate(Expr expression) {
    return expression instanceof Expr.Call call
        && call.over() == null
        && AGGREGATE.contains(call.name());
  }

  public static boolean isAnalytic(Expr expression) {
    return expression instanceof Expr.Call call && call.over() != null;
  }

  public static boolean isGenerator(String name) {
    return GENERATOR.contains(name);
  }

  public static boolean isGenerator(Expr expression) {
    return expression instanceof Expr.Call call && isGenerator(call.name());
  }

  /** {@code grouping} or {@code grouping_id}. */
  public static boolean isGrouping(Expr.Call call) {
    return call.name().equals("grouping") || call.name().equals("grouping_id");
  }

  /** Whether every function in here is a built-in that draws no random values. */
  public static boolean areAllKnown(Node node) {
    return node.walk(LateralView.class).allMatch(view -> isGenerator(view.generator()))
        && node.walk(Expr.Call.class)
            .allMatch(
                call ->
                    isPure(call)
                        || readsClock(call)
                        || isAggregate(call)
                        || isAnalytic(call)
                        || isGenerator(call)
                        || isGrouping(call));
  }

  private static Set<String> list(String kind) {
    return Set.of(LISTS.getProperty(kind).split("\\s+"));
  }

  private static Properties load() {
    try (InputStream lists = Functions.class.getResourceAsStream("functions.properties")) {
      Properties properties = new Properties();
      properties.load(lists);
      return properties;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
