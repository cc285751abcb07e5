package dev.windrow.script;

import dev.windrow.script.ShellCommand.Literal;
import dev.windrow.script.ShellCommand.Parameter;
import dev.windrow.script.ShellCommand.Part;
import dev.windrow.script.ShellCommand.Substitution;
import dev.windrow.script.ShellCommand.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts a shell script into simple commands. Control flow is left out: every branch counts. */
final class ShellParser {
  private static final int MAX_NESTING = 500;
  private static final String WORD_ENDS = " \t\r\n;&|()<>\uFEFF";
  private static final Pattern FUNCTION =
      Pattern.compile("function[ \t]+([\\w-]+)(?:[ \t]*\\(\\))?|([\\w-]++)[ \t]*\\([ \t]*\\)");
  private static final Pattern HERE_DOCUMENT =
      Pattern.compile("<<-?[ \t]*(['\"\\\\]?)([A-Za-z_!][\\w!-]*)['\"]?");
  private static final Pattern PARAMETER = Pattern.compile("\\$([A-Za-z_]\\w*|[\\d@*])");

  /** A here-document, whose text begins on the next line. */
  private record Pending(String delimiter, boolean quoted, List<Word> inputs) {}

  private final SourceFile file;
  private final String text;
  private final List<Pending> pending = new ArrayList<>();
  private int at;
  private int end;
  private int nesting;
  private String function = "";

  private ShellParser(SourceFile file) {
    this.file = file;
    this.text = file.text();
    this.end = text.length();
  }

  static List<ShellCommand> parse(SourceFile file) {
    return new ShellParser(file).commands(false);
  }

  private List<ShellCommand> commands(boolean toParenthesis) {
    if (++nesting > MAX_NESTING) {
      throw new UserError(
          file.locate(at), "nested deeper than the limit of " + MAX_NESTING + " levels");
    }
    List<ShellCommand> commands = new ArrayList<>();
    int open = 0;
    while (at < end && !(toParenthesis && open < 0)) {
      ShellCommand command = command();
      if (!command.words().isEmpty()) {
        commands.add(command);
      }
      if (at < end) {
        switch (text.charAt(at++)) {
          case '(' -> open++;
          case ')' -> open--;
          case '\n' -> readHereDocuments();
          default -> {}
        }
      }
    }
    nesting--;
    return commands;
  }

  private ShellCommand command() {
    List<Word> words = new ArrayList<>();
    List<Word> inputs = new ArrayList<>();
    while (at < end && "\n;&|()".indexOf(text.charAt(at)) < 0) {
      Matcher match;
      if (text.charAt(at) == '#') {
        at = find('\n');
      } else if (text.startsWith("<<<", at)) {
        at += 3;
      } else if (text.startsWith("\\\n", at) || text.startsWith("\\\r\n", at)) {
        at = find('\n') + 1;
      } else if ((match = take(HERE_DOCUMENT)) != null) {
        pending.add(new Pending(match.group(2), !match.group(1).isEmpty(), inputs));
      } else if (WORD_ENDS.indexOf(text.charAt(at)) >= 0) {
        at++;
      } else if (words.isEmpty() && (match = take(FUNCTION)) != null) {
        function = match.group(match.group(1) != null ? 1 : 2);
      } else if (words.isEmpty() && text.charAt(at) == '}') {
        function = "";
        at++;
      } else {
        words.add(word());
      }
    }
    return new ShellCommand(words, inputs, function);
  }

  private Word word() {
    int start = at;
    List<Part> parts = new ArrayList<>();
    while (at < end && WORD_ENDS.indexOf(text.charAt(at)) < 0) {
      if (text.charAt(at) == '\'') {
        int first = ++at;
        at = find('\'');
        parts.add(new Literal(new Span(first, at), Quoting.SINGLE));
        skipClosing();
      } else if (text.charAt(at) == '"') {
        at++;
        expandable(parts, Quoting.DOUBLE, "\"");
        skipClosing();
      } else {
        expandable(parts, Quoting.BARE, WORD_ENDS + "'\"");
      }
    }
    return new Word(new Span(start, at), parts);
  }

  /**
   * Reads text in which the shell expands parameters and commands, up to one of some characters.
   */
  private void expandable(List<Part> parts, Quoting quoting, String stops) {
    int literal = at;
    while (at < end && stops.indexOf(text.charAt(at)) < 0) {
      int start = at;
      Part expansion = expansion();
      if (expansion == null) {
        at = Math.min(end, at + (text.charAt(at) == '\\' ? 2 : 1));
      } else {
        parts.add(new Literal(new Span(literal, start), quoting));
        parts.add(expansion);
        literal = at;
      }
    }
    parts.add(new Literal(new Span(literal, at), quoting));
  }

  private @Nullable Part expansion() {
    int start = at;
    if (text.charAt(at) == '`') {
      at++;
      List<ShellCommand> commands = upTo(find('`'), () -> commands(false));
      skipClosing();
      return new Substitution(new Span(start, at), commands);
    }
    if (text.charAt(at) != '$') {
      return null;
    }
    if (text.startsWith("$(", at)) {
      at += 2;
      List<ShellCommand> commands = commands(true);
      return new Substitution(new Span(start, at), commands);
    }
    if (text.startsWith("${", at)) {
      at += 2;
      for (int open = 1; at < end && (open > 1 || text.charAt(at) != '}'); at++) {
        open += text.charAt(at) == '{' ? 1 : text.charAt(at) == '}' ? -1 : 0;
      }
      String expression = text.substring(Math.min(start + 2, end), Math.min(at, end));
      skipClosing();
      return new Parameter(new Span(start, at), expression);
    }
    Matcher name = take(PARAMETER);
    return name == null ? null : new Parameter(new Span(start, at), name.group(1));
  }

  private void readHereDocuments() {
    List<Pending> documents = List.copyOf(pending);
    pending.clear();
    for (Pending document : documents) {
      Matcher last =
          Pattern.compile("(?m)^[ \t]*" + Pattern.quote(document.delimiter) + "(?=\\)|[ \t]*$)")
              .matcher(text)
              .region(at, end);
      boolean closed = last.find();
      Span body = new Span(at, closed ? last.start() : end);
      List<Part> parts =
          document.quoted
              ? List.of(new Literal(body, Quoting.VERBATIM))
              : upTo(body.end(), this::hereDocument);
      document.inputs.add(new Word(body, parts));
      at = closed ? last.end() : end;
    }
  }

  private List<Part> hereDocument() {
    List<Part> parts = new ArrayList<>();
    expandable(parts, Quoting.HERE_DOCUMENT, "");
    return parts;
  }

  private <T> T upTo(int limit, Supplier<T> reader) {
    int outer = end;
    end = limit;
    T read = reader.get();
    at = limit;
    end = outer;
    return read;
  }

  private @Nullable Matcher take(Pattern pattern) {
    Matcher match = pattern.matcher(text).region(at, end);
    if (!match.lookingAt()) {
      return null;
    }
    at = match.end();
    return match;
  }

  private int find(char character) {
    int found = text.indexOf(character, at);
    return found < 0 ? end : Math.min(found, end);
  }

  private void skipClosing() {
    at = Math.min(at + 1, end);
  }
}
