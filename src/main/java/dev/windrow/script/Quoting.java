package dev.windrow.script;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a shell reads a stretch of text. */
enum Quoting {
  /** Not shell at all, or a here-document with a quoted delimiter. */
  VERBATIM("(?!)"),
  SINGLE("(?!)"),
  DOUBLE("\\\\(\r?\n|[$`\"\\\\])"),
  HERE_DOCUMENT("\\\\(\r?\n|[$`\\\\])"),
  BARE("(?s)\\\\(\r?\n|.)");

  /** A backslash needs escaping only where it would itself escape something. */
  private static final String ACTIVE_BACKSLASH = "\\\\(?=[$`\"\\\\\r\n]|\\z)";

  private final String escapeSequence;

  Quoting(String escapeSequence) {
    this.escapeSequence = escapeSequence;
  }

  /** The text that a command receives. */
  MappedText unescape(MappedText written) {
    if (written.text().indexOf('\\') < 0) {
      return written;
    }
    Edits edits = new Edits();
    Matcher escape = Pattern.compile(escapeSequence).matcher(written.text());
    while (escape.find()) {
      String escaped = escape.group(1);
      edits.replace(new Span(escape.start(), escape.end()), escaped.endsWith("\n") ? "" : escaped);
    }
    return written.with(edits);
  }

  /** What to write so that a command receives this text. */
  String escape(String text) {
    return switch (this) {
      case VERBATIM -> text;
      case SINGLE -> text.replace("'", "'\\''");
      case DOUBLE -> text.replaceAll("[$`\"]|" + ACTIVE_BACKSLASH, "\\\\$0");
      case HERE_DOCUMENT -> text.replaceAll("[$`]|" + ACTIVE_BACKSLASH, "\\\\$0");
      case BARE -> text.isEmpty() ? text : "'" + SINGLE.escape(text) + "'";
    };
  }
}
