package dev.windrow.script;

import java.util.List;

/**
 * One simple command of a shell script.
 *
 * @param inputs its here-documents
 * @param function the function whose body it stands in, or empty
 */
record ShellCommand(List<Word> words, List<Word> inputs, String function) {
  /** An argument, an assignment or a here-document. */
  record Word(Span span, List<Part> parts) {}

  /** A stretch of a word. */
  sealed interface Part {
    Span span();
  }

  /** Text without its quotes, escapes still in it. */
  record Literal(Span span, Quoting quoting) implements Part {}

  /** {@code $name} or <code>${expression}</code>. */
  record Parameter(Span span, String expression) implements Part {}

  /** {@code $(commands)}, or the same in backticks. */
  record Substitution(Span span, List<ShellCommand> commands) implements Part {}
}
