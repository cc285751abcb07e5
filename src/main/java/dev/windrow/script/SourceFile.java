package dev.windrow.script;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The text of a user's file, as it was saved. */
public final class SourceFile {
  public static final int MAX_BYTES = 20 << 20;

  private final String name;
  private final String text;
  private final int[] lineStarts;

  public SourceFile(String name, String text) {
    this.name = name;
    this.text = text;
    this.lineStarts = IntStream.rangeClosed(0, text.length()).filter(this::startsLine).toArray();
  }

  public static SourceFile read(Path path, Charset encoding) {
    try {
      if (!Files.exists(path)) {
        throw new UserError(path + ": no such file");
      }
      if (Files.size(path) > MAX_BYTES) {
        throw new UserError(path + ": the file is larger than the limit of 20 MB");
      }
      return new SourceFile(path.toString(), Files.readString(path, encoding));
    } catch (CharacterCodingException e) {
      throw new UserError(
          path + ": the file is not " + encoding + " text; name its encoding with --encoding");
    } catch (IOException e) {
      throw new UserError(path + ": cannot read the file: " + e.getMessage());
    }
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  public Location locate(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    int line = found >= 0 ? found : -found - 2;
    return new Location(name, line + 1, offset - lineStarts[line] + 1);
  }

  /** The text of a line, counted from 1, without its end. */
  public String line(int number) {
    int end = number < lineStarts.length ? lineStarts[number] : text.length();
    return text.substring(lineStarts[number - 1], end).stripTrailing();
  }

  /** What ends the first line. */
  String lineEnd() {
    return lineStarts.length > 1 && text.startsWith("\r\n", lineStarts[1] - 2) ? "\r\n" : "\n";
  }

  private boolean startsLine(int offset) {
    return offset == 0
        || text.charAt(offset - 1) == '\n'
        || (text.charAt(offset - 1) == '\r' && !text.startsWith("\n", offset));
  }
}
