package dev.windrow.window;

import static java.util.Objects.requireNonNull;

import dev.windrow.sql.Node;

/** Stops the work on one scan, which then reads its table as written. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Reason reason;
  private final int offset;

  public Refusal(Reason reason, int offset, String message) {
    super(message, null, false, false);
    this.reason = reason;
    this.offset = offset;
  }

  public Refusal(Reason reason, Node at, String message) {
    this(reason, at.span().start(), message);
  }

  public Reason reason() {
    return reason;
  }

  /** The place in the statement's text that is the cause. */
  public int offset() {
    return offset;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
