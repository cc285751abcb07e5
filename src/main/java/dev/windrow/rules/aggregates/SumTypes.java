package dev.windrow.rules.aggregates;

import dev.windrow.rules.Site;
import dev.windrow.rules.Types;
import dev.windrow.sql.Expr;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The type of a sum, which a sum of partial sums has to keep. */
final class SumTypes {
  private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d+),(\\d+)\\)");

  private SumTypes() {}

  /** {@code bigint}, {@code double} or a decimal type; empty if it is not known. */
  static Optional<String> ofSum(Site site, Expr argument) {
    List<Expr> outcomes = Outcomes.of(argument);
    if (outcomes.stream().allMatch(outcome -> isInteger(site, outcome))) {
      return Optional.of("bigint");
    }
    Optional<String> declared =
        outcomes.size() == 1 ? Types.of(site, outcomes.get(0)) : Optional.empty();
    // Hive and Spark give different precisions to arithmetic on decimals.
    return declared
        .or(
            () ->
                Probe.type(site, argument)
                    .filter(type -> site.dialect().isSpark() || !type.startsWith("decimal")))
        .flatMap(SumTypes::widened);
  }

  private static boolean isInteger(Site site, Expr value) {
    return value instanceof Expr.Literal number
        ? number.kind() == Expr.Literal.Kind.NUMBER
            && number.value().matches("-?\\d{1,18}")
            && !site.hasVariables(number.span())
        : Types.of(site, value).filter(Types::isInteger).isPresent();
  }

  private static Optional<String> widened(String type) {
    Matcher decimal = DECIMAL.matcher(type);
    if (decimal.matches()) {
      int precision = Integer.parseInt(decimal.group(1)) + 10;
      // With no digits to spare a partial sum may overflow to NULL, which the total would skip.
      return precision > 38
          ? Optional.empty()
          : Optional.of("decimal(" + precision + "," + decimal.group(2) + ")");
    } else if (Types.isInteger(type)) {
      return Optional.of("bigint");
    }
    return Types.isFloating(type) || Types.isText(type) ? Optional.of("double") : Optional.empty();
  }
}
