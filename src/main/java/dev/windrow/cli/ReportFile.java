package dev.windrow.cli;

import dev.windrow.script.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Writes what {@code --report} asks for: HTML or JSON, by the file's ending. */
final class ReportFile {
  private ReportFile() {}

  static void write(Path file, Supplier<String> html, Supplier<String> json) {
    try {
      Files.writeString(file, (file.toString().matches("(?i).*\\.html?") ? html : json).get());
    } catch (IOException e) {
      throw new UserError(file + ": cannot write the report: " + e);
    }
  }
}
