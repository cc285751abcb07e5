package dev.windrow.script;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The variables of one SQL session. Values replace their references as text, as in Hive and Spark,
 * but a {@code ${name}} with no value is an error where Spark would read it as empty.
 */
public final class Variables {
  private static final Pattern REFERENCE =
      Pattern.compile("\\$(?:\\{([^}$\\s]+)}|([A-Za-z_]\\w*))");
  private static final Pattern SET =
      Pattern.compile("set\\s+([^=\\s]+)\\s*=(.*)", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  private static final Pattern SETTING_PREFIX = Pattern.compile("^(hiveconf|sparkconf|spark):");
  private static final String HIVEVAR = "hivevar:";
  private static final int MAX_DEPTH = 40;

  private final Map<String, String> variables;
  private final Map<String, String> settings;

  /**
   * @param variables what {@code --hivevar} binds
   * @param settings what {@code --hiveconf} and {@code --conf} bind
   */
  public Variables(Map<String, String> variables, Map<String, String> settings) {
    this.variables = new HashMap<>(variables);
    this.settings = new HashMap<>(settings);
  }

  /** Fills in the next statement of the session, and remembers what it sets for later ones. */
  public MappedText bind(MappedText statement) {
    MappedText bound = substitute(statement);
    Matcher set = SET.matcher(bound.text());
    if (!set.matches()) {
      return bound;
    }
    String name = set.group(1);
    String value = set.group(2).strip();
    if (name.startsWith(HIVEVAR)) {
      variables.put(name.substring(HIVEVAR.length()), value);
      return bound;
    }
    // Spark would keep the prefix as part of the name, and so miss the setting.
    String setting = SETTING_PREFIX.matcher(name).replaceFirst("");
    settings.put(setting, value);
    return bound.with(new Edits().replace(new Span(set.start(1), set.end(1)), setting));
  }

  private MappedText substitute(MappedText statement) {
    MappedText current = statement;
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
      Edits values = values(current, depth == 0);
      if (values.isEmpty()) {
        return current;
      }
      current = current.with(values);
      if (current.text().length() > SourceFile.MAX_BYTES) {
        break;
      }
    }
    throw new UserError(statement.locate(0), "variables refer to each other without end");
  }

  /** Bare references count only in the user's own text, never inside a value. */
  private Edits values(MappedText statement, boolean bareToo) {
    Edits values = new Edits();
    for (Lexeme lexeme : Lexeme.scan(statement.text())) {
      if (lexeme.kind() == Lexeme.Kind.COMMENT) {
        continue;
      }
      Matcher reference =
          REFERENCE.matcher(statement.text()).region(lexeme.span().start(), lexeme.span().end());
      while (reference.find()) {
        String braced = reference.group(1);
        String value =
            braced != null ? lookUp(braced) : bareToo ? lookUp(reference.group(2)) : null;
        if (value != null) {
          values.replace(new Span(reference.start(), reference.end()), value);
        } else if (braced != null) {
          throw unbound(statement.locate(reference.start()), braced);
        }
      }
    }
    return values;
  }

  private @Nullable String lookUp(String reference) {
    int colon = reference.indexOf(':');
    String name = reference.substring(colon + 1);
    return switch (reference.substring(0, colon + 1)) {
      case "env:" -> System.getenv(name);
      case "system:" -> settings.getOrDefault(reference, System.getProperty(name));
      case "", HIVEVAR -> variables.getOrDefault(name, settings.get(name));
      case "hiveconf:", "sparkconf:", "spark:" -> settings.getOrDefault(name, variables.get(name));
      default -> null;
    };
  }

  private static UserError unbound(Location location, String reference) {
    String name = reference.substring(reference.indexOf(':') + 1);
    String remedy =
        reference.startsWith("env:")
            ? "export " + name
            : "pass --hivevar " + name + "=VALUE, or --date with --date-var " + name;
    return new UserError(location, "${" + reference + "} has no value; " + remedy);
  }
}
