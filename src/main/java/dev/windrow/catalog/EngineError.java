package dev.windrow.catalog;

import org.jspecify.annotations.Nullable;

/** The engine refused or failed a statement. The message is the engine's own. */
public final class EngineError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int offset;
  private final boolean uncommitted;

  /**
   * @param offset where in the statement the fault is, or 0 if the engine does not say
   * @param uncommitted whether the statement is known to have stopped before its commit
   */
  public EngineError(String message, int offset, boolean uncommitted, @Nullable Throwable cause) {
    super(message, cause);
    this.offset = offset;
    this.uncommitted = uncommitted;
  }

  public int offset() {
    return offset;
  }

  public boolean uncommitted() {
    return uncommitted;
  }
}
