package dev.windrow.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.windrow.check.CheckResult;
import dev.windrow.check.Problem;
import dev.windrow.check.Unreadable;

/** A check's result for scripts. */
public final class CheckJson {
  private CheckJson() {}

  public static String of(CheckResult result) {
    ObjectNode root =
        JsonNodeFactory.instance
            .objectNode()
            .put("files", result.files())
            .put("statements", result.statements())
            .put("tablesWithoutDdl", result.tablesWithoutDdl())
            .put("baselined", result.baselined());
    ArrayNode unreadable = root.putArray("unreadable");
    for (Unreadable each : result.unreadable()) {
      unreadable
          .addObject()
          .put("file", each.file())
          .put("line", each.line())
          .put("reason", each.reason());
    }
    ArrayNode findings = root.putArray("findings");
    for (Problem problem : result.problems()) {
      ObjectNode finding =
          findings
              .addObject()
              .put("rule", problem.rule())
              .put("file", problem.location().file())
              .put("line", problem.location().line())
              .put("column", problem.location().column())
              .put("statementLine", problem.statementLine())
              .put("message", problem.message())
              .put("saving", problem.saving())
              .put("fixable", problem.hasSafeFix())
              .put("fix", problem.fix().map(fix -> fix.safe() ? "safe" : "unsafe").orElse("none"));
      problem.details().forEach(finding::putPOJO);
    }
    return root.toPrettyString();
  }
}
