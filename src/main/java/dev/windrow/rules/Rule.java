package dev.windrow.rules;

import dev.windrow.catalog.Dialect;
import java.util.List;
import java.util.Set;

/** One kind of waste or risk. A rule keeps no state, so threads may share it. */
public interface Rule {
  /** The name that users select it by, such as {@code join-order}. */
  String name();

  /** The engines on which its advice helps, or on which results are at risk. */
  Set<Dialect> dialects();

  RuleDoc doc();

  /** The findings in one statement. Called only for the rule's dialects. */
  List<Finding> check(RuleContext context);
}
