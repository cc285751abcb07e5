package dev.windrow.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.script.Lexeme;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each rule finds and writes what its fixtures say. */
class FixturesTest {
  static Stream<Fixture> fixtures() {
    return Fixture.all();
  }

  static Stream<Fixture> fixes() {
    return Fixture.all().filter(fixture -> !fixture.fix().isEmpty());
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void findsWhatIsMarked(Fixture fixture) {
    List<CheckedScript.Found> found = fixture.check(fixture.before()).found();
    List<Fixture.Expected> expected = fixture.expected();

    assertThat(found.stream().map(CheckedScript.Found::offset))
        .as("%s", fixture)
        .isEqualTo(expected.stream().map(Fixture.Expected::offset).toList());
    for (int i = 0; i < found.size(); i++) {
      assertThat(found.get(i).finding().message()).contains(expected.get(i).words());
    }
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void writesTheFix(Fixture fixture) {
    CheckedScript script = fixture.check(fixture.before());
    String fix =
        script
            .firstFix()
            .map(
                first ->
                    (first.safe() ? "-- safe" : "-- unsafe") + " fix\n" + script.fixed().strip())
            .orElse("");

    assertThat(fix).as("%s", fixture).isEqualTo(fixture.fix());
  }

  @ParameterizedTest
  @MethodSource("fixes")
  void leavesNothingToFixAndKeepsComments(Fixture fixture) {
    assertThat(fixture.check(fixture.after()).found()).as("%s", fixture).isEmpty();
    assertThat(comments(fixture.after())).containsAll(comments(fixture.before()));
  }

  private static List<String> comments(String sql) {
    return Lexeme.scan(sql).stream()
        .filter(lexeme -> lexeme.kind() == Lexeme.Kind.COMMENT)
        .map(comment -> comment.span().of(sql))
        .toList();
  }
}
