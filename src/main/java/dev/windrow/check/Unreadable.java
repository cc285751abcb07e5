package dev.windrow.check;

import dev.windrow.script.Location;
import dev.windrow.script.UserError;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A statement or a whole file that was not checked. */
public record Unreadable(String file, int line, String reason, boolean wholeFile) {
  static Unreadable ofStatement(Location location, String reason) {
    return new Unreadable(location.file(), location.line(), reason, false);
  }

  /** The message of such an error begins with the file, and perhaps a line. */
  static Unreadable ofFile(String name, UserError error) {
    String message = String.valueOf(error.getMessage());
    Matcher place = Pattern.compile(Pattern.quote(name) + "(?::(\\d+))?: ").matcher(message);
    return place.lookingAt()
        ? new Unreadable(
            name,
            Integer.parseInt(Objects.toString(place.group(1), "1")),
            message.substring(place.end()),
            true)
        : new Unreadable(name, 1, message, true);
  }
}
