package dev.windrow.script;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Text derived from a user's file, in which every character knows where it came from. */
public final class MappedText {
  private final SourceFile file;
  private final String text;

  /** One more than there are characters, so that the end of the text has a place too. */
  private final int[] origins;

  private MappedText(SourceFile file, String text, int[] origins) {
    this.file = file;
    this.text = text;
    this.origins = origins;
  }

  public static MappedText of(SourceFile file) {
    return new MappedText(
        file, file.text(), IntStream.rangeClosed(0, file.text().length()).toArray());
  }

  /** Texts of one file, end to end. There must be at least one. */
  static MappedText join(List<MappedText> parts) {
    String joined = parts.stream().map(MappedText::text).collect(joining());
    int[] origins = new int[joined.length() + 1];
    int at = 0;
    for (MappedText part : parts) {
      System.arraycopy(part.origins, 0, origins, at, part.origins.length);
      at += part.text.length();
    }
    return new MappedText(parts.get(0).file, joined, origins);
  }

  public SourceFile file() {
    return file;
  }

  public String text() {
    return text;
  }

  /** The offset in the file that the character at this offset came from. */
  public int origin(int offset) {
    return origins[Math.min(offset, text.length())];
  }

  public Location locate(int offset) {
    return file.locate(origin(offset));
  }

  public MappedText slice(Span span) {
    return new MappedText(
        file, span.of(text), Arrays.copyOfRange(origins, span.start(), span.end() + 1));
  }

  /** Applies edits. New text takes the origin of the first character that it replaces. */
  public MappedText with(Edits edits) {
    String edited = edits.apply(text);
    int[] moved = new int[edited.length() + 1];
    int from = 0;
    int to = 0;
    for (Edits.Edit edit : edits.inOrder()) {
      int kept = edit.span().start() - from;
      System.arraycopy(origins, from, moved, to, kept);
      to += kept;
      Span source = edit.source();
      if (source == null) {
        Arrays.fill(moved, to, to + edit.text().length(), origins[edit.span().start()]);
      } else {
        System.arraycopy(origins, source.start(), moved, to, edit.text().length());
      }
      to += edit.text().length();
      from = edit.span().end();
    }
    System.arraycopy(origins, from, moved, to, origins.length - from);
    return new MappedText(file, edited, moved);
  }
}
