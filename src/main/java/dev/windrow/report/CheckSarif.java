package dev.windrow.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.windrow.check.CheckResult;
import dev.windrow.check.Problem;
import dev.windrow.check.Unreadable;
import dev.windrow.rules.Rule;
import dev.windrow.rules.RuleReference;
import dev.windrow.script.Edits;
import dev.windrow.script.Location;
import dev.windrow.script.SourceFile;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** A check's result as SARIF 2.1.0, for code scanning and editors. */
public final class CheckSarif {
  private static final String SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";

  private CheckSarif() {}

  public static String of(CheckResult result, List<Rule> rules) {
    ObjectNode root =
        JsonNodeFactory.instance.objectNode().put("$schema", SCHEMA).put("version", "2.1.0");
    ObjectNode run = root.putArray("runs").addObject().put("columnKind", "utf16CodeUnits");
    ArrayNode descriptors =
        run.putObject("tool").putObject("driver").put("name", "windrow").putArray("rules");
    rules.forEach(rule -> describe(rule, descriptors.addObject()));
    ArrayNode notifications =
        run.putArray("invocations")
            .addObject()
            .put("executionSuccessful", true)
            .putArray("toolExecutionNotifications");
    for (Unreadable each : result.unreadable()) {
      ObjectNode notification = notifications.addObject().put("level", "warning");
      notification.putObject("message").put("text", "Not checked: " + each.reason());
      locate(notification, each.file()).put("startLine", each.line());
    }
    ArrayNode results = run.putArray("results");
    result.problems().forEach(problem -> report(problem, results.addObject()));
    return root.toPrettyString();
  }

  private static void describe(Rule rule, ObjectNode descriptor) {
    descriptor.put("id", rule.name());
    descriptor.putObject("shortDescription").put("text", rule.doc().summary().strip());
    descriptor
        .putObject("help")
        .put("text", rule.doc().explanation().strip())
        .put("markdown", RuleReference.page(rule));
  }

  private static void report(Problem problem, ObjectNode result) {
    Location at = problem.location();
    result.put("ruleId", problem.rule()).put("level", problem.risksRows() ? "error" : "warning");
    result.putObject("message").put("text", problem.message());
    locate(result, at.file())
        .put("startLine", at.line())
        .put("startColumn", at.column())
        .put("endColumn", at.column() + problem.width());
    result.putObject("partialFingerprints").put("windrow/v1", problem.fingerprint());
    problem.details().forEach(result.putObject("properties")::putPOJO);
    problem
        .fix()
        .ifPresent(fix -> offer(fix, problem.file(), result.putArray("fixes").addObject()));
  }

  private static void offer(Problem.FileFix fix, SourceFile file, ObjectNode offered) {
    offered.putObject("description").put("text", fix.safe() ? "Safe fix" : "May change results");
    ObjectNode change = offered.putArray("artifactChanges").addObject();
    change.putObject("artifactLocation").put("uri", uri(file.name()));
    ArrayNode replacements = change.putArray("replacements");
    for (Edits.Edit edit : fix.edits().inOrder()) {
      Location start = file.locate(edit.span().start());
      Location end = file.locate(edit.span().end());
      ObjectNode replacement = replacements.addObject();
      replacement
          .putObject("deletedRegion")
          .put("startLine", start.line())
          .put("startColumn", start.column())
          .put("endLine", end.line())
          .put("endColumn", end.column());
      replacement.putObject("insertedContent").put("text", edit.text());
    }
  }

  /** Adds a location, and returns its region. */
  private static ObjectNode locate(ObjectNode owner, String file) {
    ObjectNode place = owner.putArray("locations").addObject().putObject("physicalLocation");
    place.putObject("artifactLocation").put("uri", uri(file));
    return place.putObject("region");
  }

  /** Relative to the working folder where it can be, as code scanning expects. */
  private static String uri(String file) {
    URI absolute = Path.of(file).toAbsolutePath().normalize().toUri();
    return Path.of("").toAbsolutePath().toUri().relativize(absolute).toASCIIString();
  }
}
