package dev.windrow.check;

import dev.windrow.script.JobFile;
import dev.windrow.script.SourceFile;
import dev.windrow.script.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A file to check, not read yet.
 *
 * @param reader throws {@link UserError}
 */
public record Input(String name, Supplier<SourceFile> reader) {
  private static final int SNIFFED_BYTES = 1 << 16;

  /** The files named, and the jobs in the folders named, each once. Hidden folders are left out. */
  public static List<Input> under(List<Path> paths, Charset encoding) {
    Map<Path, Input> inputs = new LinkedHashMap<>();
    for (Path path : paths) {
      if (!Files.exists(path)) {
        throw new UserError(path + ": no such file or folder");
      }
      for (Path file : Files.isDirectory(path) ? jobsIn(path) : List.of(path)) {
        inputs.putIfAbsent(
            identity(file), new Input(file.toString(), () -> SourceFile.read(file, encoding)));
      }
    }
    return List.copyOf(inputs.values());
  }

  public static Input of(String name, InputStream stream, Charset encoding) {
    try {
      byte[] bytes = stream.readNBytes(SourceFile.MAX_BYTES + 1);
      if (bytes.length > SourceFile.MAX_BYTES) {
        throw new UserError(name + ": the input is larger than the limit of 20 MB");
      }
      SourceFile file =
          new SourceFile(name, encoding.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
      return new Input(name, () -> file);
    } catch (CharacterCodingException e) {
      throw new UserError(
          name + ": the input is not " + encoding + " text; name its encoding with --encoding");
    } catch (IOException e) {
      throw new UserError(name + ": cannot read the input: " + e.getMessage());
    }
  }

  /** The same for all names of one file. */
  static Path identity(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException missing) {
      return file.toAbsolutePath().normalize();
    }
  }

  private static List<Path> jobsIn(Path folder) {
    List<Path> jobs = new ArrayList<>();
    // With the dot, a link to a folder is followed.
    Path start = folder.resolve(".");
    try {
      Files.walkFileTree(
          start,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path each, BasicFileAttributes attributes) {
              return each.equals(start) || !isHidden(each)
                  ? FileVisitResult.CONTINUE
                  : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path each, BasicFileAttributes attributes) {
              if (!isHidden(each) && Files.isRegularFile(each) && isJob(each)) {
                jobs.add(folder.resolve(start.relativize(each)).normalize());
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path each, IOException failure) {
              jobs.add(each.normalize()); // Reading it fails too, and lists it as unread.
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw new UserError(folder + ": cannot list the folder: " + e.getMessage());
    }
    Collections.sort(jobs);
    return jobs;
  }

  private static boolean isHidden(Path path) {
    return path.getFileName().toString().startsWith(".");
  }

  private static boolean isJob(Path file) {
    String name = file.getFileName().toString();
    if (name.contains(".")) {
      return JobFile.hasJobExtension(name);
    }
    try (InputStream stream = Files.newInputStream(file)) {
      String start = new String(stream.readNBytes(SNIFFED_BYTES), StandardCharsets.UTF_8);
      return start.indexOf('\0') < 0 && JobFile.isShell(name, start);
    } catch (IOException unreadable) {
      return true;
    }
  }
}
