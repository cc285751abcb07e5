package dev.windrow.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class RuleReferenceTest {
  private static final Path PAGE = Path.of("docs/rules.md");

  @Test
  void thePageIsWhatTheRulesSay() throws IOException {
    String reference = RuleReference.of(Rules.ALL);
    if (System.getProperty("renew") != null) {
      Files.writeString(PAGE, reference);
    }
    assertThat(PAGE).content(StandardCharsets.UTF_8).isEqualTo(reference);
  }
}
