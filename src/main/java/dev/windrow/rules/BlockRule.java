package dev.windrow.rules;

import java.util.List;
import java.util.stream.Stream;

/** A rule that looks at one SELECT at a time. */
public interface BlockRule extends Rule {
  Stream<Finding> check(Site site);

  @Override
  default List<Finding> check(RuleContext context) {
    return Site.all(context).stream().flatMap(this::check).toList();
  }
}
