package dev.windrow.check;

/** Which fixes to apply. */
public enum Fixing {
  NONE,
  SAFE,
  ALL;

  boolean takes(Problem.FileFix fix) {
    return this == ALL || (this == SAFE && fix.safe());
  }
}
