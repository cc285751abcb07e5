package dev.windrow.window;

import dev.windrow.catalog.Catalog;
import dev.windrow.sql.Expr;
import dev.windrow.sql.Functions;
import dev.windrow.sql.Node;
import java.util.Set;

/** Which functions can be trusted to give the same result on another day. */
record Purity(Catalog catalog, Set<String> declared) {
  boolean isPure(Expr.Call call) {
    return declared.contains(call.name()) || (Functions.isPure(call) && isBuiltIn(call.name()));
  }

  boolean isBuiltIn(String name) {
    return !catalog.isUserFunction(name);
  }

  /** Refuses a call that may be random, stateful, tied to files, or an unknown aggregate. */
  void requireKnown(Expr.Call call) {
    boolean known =
        Functions.readsClock(call)
            || Functions.isAggregate(call)
            || Functions.isGenerator(call)
            || Functions.isGrouping(call);
    if (!isPure(call) && !Functions.isAnalytic(call) && !(known && isBuiltIn(call.name()))) {
      throw unknown(call, call.name());
    }
  }

  static Refusal unknown(Node at, String name) {
    return new Refusal(Reason.UNKNOWN_FUNCTION, at, name + "() is not known to be pure");
  }
}
