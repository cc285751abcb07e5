package dev.windrow.script;

/** A place in a user's file. Lines and columns count from 1. */
public record Location(String file, int line, int column) {
  @Override
  public String toString() {
    return file + ":" + line;
  }
}
