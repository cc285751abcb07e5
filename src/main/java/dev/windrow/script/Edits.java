package dev.windrow.script;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replacements in one text, which leave all that they do not touch as it was written. */
public final class Edits {
  /**
   * The text that takes the place of a span.
   *
   * @param source where the text stands already, if it is a copy
   */
  public record Edit(Span span, String text, @Nullable Span source) {}

  private static final Comparator<Edit> BY_POSITION =
      Comparator.<Edit>comparingInt(edit -> edit.span().start())
          .thenComparingInt(edit -> edit.span().end());

  private final List<Edit> edits = new ArrayList<>();

  public Edits replace(Span span, String text) {
    edits.add(new Edit(span, text, null));
    return this;
  }

  /** Replaces a span by another part of the same text, which keeps its place in the user's file. */
  public Edits copy(Span span, Span source, String text) {
    edits.add(new Edit(span, source.of(text), source));
    return this;
  }

  /** Insertions at one offset keep the order in which they were made. */
  public Edits insert(int offset, String text) {
    return replace(Span.at(offset), text);
  }

  public Edits addAll(Edits others) {
    edits.addAll(others.edits);
    return this;
  }

  public boolean isEmpty() {
    return edits.isEmpty();
  }

  /** Whether any of these edits changes text that one of the others changes too. */
  public boolean overlaps(Edits others) {
    return edits.stream()
        .map(Edit::span)
        .anyMatch(
            ours ->
                others.edits.stream()
                    .map(Edit::span)
                    .anyMatch(
                        theirs -> ours.start() < theirs.end() && theirs.start() < ours.end()));
  }

  public List<Edit> inOrder() {
    return edits.stream().sorted(BY_POSITION).toList();
  }

  public String apply(String text) {
    return apply(text, new Span(0, text.length()));
  }

  /** One part of the text, with the edits that lie inside it. */
  public String apply(String text, Span part) {
    StringBuilder edited = new StringBuilder();
    int from = part.start();
    for (Edit edit : inOrder()) {
      if (part.contains(edit.span())) {
        if (edit.span().start() < from) {
          throw new IllegalStateException("edits overlap at offset " + edit.span().start());
        }
        edited.append(text, from, edit.span().start()).append(edit.text());
        from = edit.span().end();
      }
    }
    return edited.append(text, from, part.end()).toString();
  }
}
