package dev.windrow.report;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.windrow.script.SourceFile;
import java.util.ArrayList;
import java.util.List;

/** Unified diffs, which {@code patch -p0} applies. */
public final class Diffs {
  private static final int CONTEXT = 3;

  private Diffs() {}

  public static List<String> of(SourceFile file, String after) {
    List<String> before = lines(file.text());
    return UnifiedDiffUtils.generateUnifiedDiff(
        file.name(), file.name(), before, DiffUtils.diff(before, lines(after)), CONTEXT);
  }

  /** Carriage returns stay in the lines, and a last line with no end says so. */
  private static List<String> lines(String text) {
    List<String> lines = new ArrayList<>(List.of(text.split("\n", -1)));
    String last = lines.remove(lines.size() - 1);
    if (!last.isEmpty()) {
      lines.add(last + "\n\\ No newline at end of file");
    }
    return lines;
  }
}
