package dev.windrow.script;

/** A fault that the user can mend. It is shown as its message, with no stack trace. */
public final class UserError extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UserError(String message) {
    super(message);
  }

  public UserError(Location location, String message) {
    super(location + ": " + message);
  }
}
