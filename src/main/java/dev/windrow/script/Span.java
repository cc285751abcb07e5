package dev.windrow.script;

/** A half-open range of characters. */
public record Span(int start, int end) {
  /** The empty range at an offset, where text can be inserted. */
  public static Span at(int offset) {
    return new Span(offset, offset);
  }

  public boolean contains(Span other) {
    return start <= other.start && other.end <= end;
  }

  public Span through(Span last) {
    return new Span(start, last.end);
  }

  public String of(String text) {
    return text.substring(start, end);
  }
}
