package dev.windrow.check;

import dev.windrow.script.SourceFile;
import dev.windrow.script.UserError;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A file's text before and after a number of fixes. */
public record FixedFile(SourceFile before, String after, int fixes) {
  /** Replaces the file in one step. It keeps its permissions, and a link stays a link. */
  public void save(Charset encoding) {
    try {
      Path path = Path.of(before.name()).toRealPath();
      if (!Files.readString(path, encoding).equals(before.text())) {
        throw new UserError(
            before.name() + ": the file changed during the check, and is not fixed");
      }
      if (!Files.isWritable(path)) {
        throw new UserError(before.name() + ": the file is read-only, and is not fixed");
      }
      Path draft = Files.createTempFile(path.getParent(), ".windrow", ".tmp");
      try {
        Files.copy(
            path, draft, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
        Files.writeString(draft, after, encoding);
        Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new UserError(before.name() + ": cannot write the fixed file: " + e.getMessage());
    }
  }
}
