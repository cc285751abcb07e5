package dev.windrow.check;

import java.util.List;

/**
 * What a check found.
 *
 * @param statements all of them, read or not
 * @param problems the largest saving first
 * @param tablesWithoutDdl how many of the tables read have no definition
 * @param baselined how many findings and unread statements the baseline hides
 * @param fixed the files whose text the fixes change
 */
public record CheckResult(
    int files,
    int statements,
    List<Problem> problems,
    List<Unreadable> unreadable,
    int tablesWithoutDdl,
    int baselined,
    List<FixedFile> fixed) {
  public boolean isClean() {
    return problems.isEmpty() && unreadable.isEmpty();
  }
}
