package dev.windrow.sql;

/** Text that is not a statement of Spark's grammar. */
public final class SyntaxError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int offset;

  SyntaxError(int offset, String message) {
    super(message, null, false, false);
    this.offset = offset;
  }

  public int offset() {
    return offset;
  }
}
