package dev.windrow.script;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What a variable is known, or taken, to hold. */
sealed interface Value {
  /** Text, which may refer to other variables. */
  record Text(String template) implements Value {}

  /** A day at some distance from the run date. */
  record Day(UnaryOperator<LocalDate> shift, String pattern) implements Value {
    static final String ISO = "yyyy-MM-dd";
    static final String COMPACT = "yyyyMMdd";
    static final Day RUN_DATE = new Day(day -> day, ISO);

    String on(LocalDate runDate) {
      return DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
          .format(shift.apply(runDate).atStartOfDay());
    }

    Day then(UnaryOperator<LocalDate> next) {
      return new Day(day -> next.apply(shift.apply(day)), pattern);
    }

    Day plus(long amount, ChronoUnit unit) {
      return then(day -> day.plus(amount, unit));
    }

    Day as(String otherPattern) {
      return new Day(shift, otherPattern);
    }

    /** This day, unless its pattern or distance, which come from the user, make no date. */
    Optional<Day> ifValid() {
      try {
        return Optional.of(this).filter(day -> !day.on(LocalDate.EPOCH).isEmpty());
      } catch (IllegalArgumentException | DateTimeException e) {
        return Optional.empty();
      }
    }
  }
}
