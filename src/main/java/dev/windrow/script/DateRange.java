package dev.windrow.script;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;

/** Run dates, written {@code D} or {@code D1..D2}. Both ends count. */
public record DateRange(LocalDate first, LocalDate last) {
  public static DateRange parse(String text) {
    String[] ends = text.split("\\.\\.", 2);
    DateRange range = new DateRange(date(ends[0]), date(ends[ends.length - 1]));
    if (range.last.isBefore(range.first)) {
      throw new UserError("the range " + text + " ends before it starts");
    }
    return range;
  }

  public List<LocalDate> days() {
    return first.datesUntil(last.plusDays(1)).toList();
  }

  private static LocalDate date(String text) {
    try {
      return LocalDate.parse(
          text, text.contains("-") ? DateTimeFormatter.ISO_DATE : DateTimeFormatter.BASIC_ISO_DATE);
    } catch (DateTimeParseException e) {
      throw new UserError("'" + text + "' is no date; write it as 2024-03-01 or 20240301");
    }
  }
}
