package dev.windrow.script;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** A variable that takes the run date, written {@code NAME} or {@code NAME:PATTERN}. */
public record DateVariable(String name, DateTimeFormatter format) {
  public static DateVariable parse(String text) {
    String[] parts = text.split(":", 2);
    try {
      DateTimeFormatter format =
          DateTimeFormatter.ofPattern(parts.length == 2 ? parts[1] : "yyyy-MM-dd", Locale.ROOT);
      // YYYY and DD are legal, but mean the week's year and the day of the year.
      if (text.matches(".*:.*(Y.*M|M.*D|y.*mm.*d).*")) {
        throw new IllegalArgumentException("write the year yyyy, the month MM and the day dd");
      }
      DateVariable variable = new DateVariable(parts[0], format);
      variable.valueOn(LocalDate.EPOCH);
      return variable;
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new UserError("'" + text + "' is no date pattern: " + e.getMessage());
    }
  }

  public String valueOn(LocalDate date) {
    return format.format(date.atStartOfDay());
  }
}
