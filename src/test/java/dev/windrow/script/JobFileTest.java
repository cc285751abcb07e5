package dev.windrow.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobFileTest {
  private static JobFile file(String name, String text) {
    return new JobFile(new SourceFile(name, text));
  }

  private static List<String> sql(String name, String text) {
    return file(name, text).statements().stream().map(each -> each.sql().text()).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hive -e \"select \\`a\\` from t\"",
        "hive -S -e 'select `a` from t;'",
        "hive=/opt/hive/bin/hive\nsql=\"select \\`a\\` from t\"\n$hive -e \"$sql\"",
        "H=/usr/bin/beeline\n${H} -u \"$URL\" \\\n -e 'select `a` from t' > out 2>&1",
        "q='select `a`'\nq=\"$q from\"\nq+=' t'\nspark-sql -e \"${q}\"",
        "q=$q'select `a` from t'\nhive -e \"$q\"",
        "spark3-sql <<EOF\nselect \\`a\\` from t;\nEOF\necho done",
        "cat <<'SQL' | beeline\nselect `a` from t\nSQL\n",
        "q=$(cat <<-'END'\n\tselect `a` from t\n\tEND\n)\nhive -e \"$q\"",
        "read -r -d '' q <<'EOF'\nselect `a` from t\nEOF\nhive -e \"$q\"",
        "n=$(hive -e 'select `a` from t')",
        "run() {\n  hive -e \"$1\"\n}\nrun 'select `a` from t'",
        "# it's a comment\nq='select `a` from t'\necho \"$q\"\nif true; then sudo -u etl hive -e \"$q\"; fi",
        "\uFEFF#!/bin/bash\r\nq='select `a` from t'\r\nhive -e \"$q\"\r\n",
        "mysql -e 'select b from m'\nhive -e 'select `a` from t'",
        "get() { sqoop import --query \"$1\"; }\nget 'select b from m'\nhive -e 'select `a` from t'"
      })
  void findsTheSqlOfAShellScript(String script) {
    assertThat(sql("job.sh", script)).containsExactly("select `a` from t");
  }

  @Test
  void takesEachBranchOnceAtItsOwnLine() {
    String script =
        """
        #!/bin/sh
        a="
        select 1 from t;"
        b="select 2 from t;"
        case $1 in
          a) hive -e "$a" ;;
          b) hive -e "$b" ;;
          all) hive -e "$a$b" ;;
        esac
        """;
    assertThat(file("load", script).statements())
        .extracting(each -> each.sql().locate(0).line())
        .containsExactly(3, 4);
  }

  @Test
  void aScriptWithoutAClientHoldsNoJob() {
    assertThat(sql("job.sh", "q='select a from t'\necho \"$q\"")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          '${today}'                                   | '2029-11-21'
          '${hivevar:dt}'                              | '2029-11-21'
          ${hiveconf:bizdate}                          | 20291121
          '$1'                                         | '2029-11-21'
          '{date}'                                     | '2029-11-21'
          '${year}-${month}-${day}'                    | '2029-11-21'
          '${date_30_ago}'                             | '2029-10-22'
          unix_timestamp('${d}', 'yyyyMMdd')           | unix_timestamp('20291121', 'yyyyMMdd')
          date_sub('${d}', ${n})                       | date_sub('2029-11-21', 30)
          '{{ ds }}'                                   | '2029-11-21'
          '{{ yesterday_ds_nodash }}'                  | '20291120'
          '{{ macros.ds_add(ds, -7) }}'                | '2029-11-14'
          '{{ macros.ds_format(ds, '%Y-%m-%d', '%Y%m') }}' | '202911'
          '{{ (logical_date - macros.timedelta(days=2)).strftime("%Y%m%d") }}' | '20291119'
          '$[yyyyMMdd-1]'                              | '20291120'
          '$[yyyy-MM-dd-7*2]'                          | '2029-11-07'
          '$[add_months(yyyyMMdd,-1)]'                 | '20291021'
          ${system.biz.date}                           | 20291120
          get_json_object(j, '$.a[0]')                 | get_json_object(j, '$.a[0]')
          """)
  void givesDateVariablesADate(String written, String filled) {
    assertThat(sql("job.sql", "select 1 from t where dt >= " + written))
        .containsExactly("select 1 from t where dt >= " + filled);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          d=`date -d "-1 day" +%F`                                  | 2029-11-20
          d=$(date -d '30 days ago' +%Y%m%d)                        | 20291022
          t=$(date -d yesterday +%F); d=$(date -d "$t -6 day" +%F)  | 2029-11-14
          n=3; d=$(date --date="-$n days" "+%Y-%m-%d")              | 2029-11-18
          d=$(date +%Y-%m-01)                                       | 2029-11-01
          d=${1:-$(date -d yesterday +%F)}                          | 2029-11-20
          t=$(date +%F); d=${t//-/}                                 | 20291121
          t=$(date +%F); d=${t:0:7}                                 | 2029-11
          if [ -z "$1" ]; then d=$(date +%Y%m%d); else d=$1; fi     | 20291121
          """)
  void followsTheShellsDates(String assignments, String value) {
    assertThat(sql("job.sh", assignments + "\nhive -e \"select '$d' from t\""))
        .containsExactly("select '" + value + "' from t");
  }

  @Test
  void aPeriodIsOneDayOnlyIfBothEndsAreUnknown() {
    String call = "hive -e \"select '$start', '$end_date' from t where dt >= '$start'\"";
    assertThat(sql("job.sh", call).get(0)).startsWith("select '2029-11-21', '2029-11-22'");
    assertThat(sql("job.sh", "start=$(date -d \"$end_date -6 day\" +%F)\n" + call).get(0))
        .startsWith("select '2029-11-15', '2029-11-21'");
  }

  @Test
  void usesWhatASetStatementBinds() {
    assertThat(sql("job.sql", "SET hivevar:since = date_sub('${today}', 6); select ${since}"))
        .endsWith("select date_sub('2029-11-21', 6)");
  }

  @Test
  void refusesVariablesThatGrowWithoutEnd() {
    String script = "q='select a from t'\n" + "q=\"$q$q\"\n".repeat(40) + "hive -e \"$q\"";
    assertThatThrownBy(() -> file("job.sh", script))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("20 MB");
  }

  /** Replaces the word {@code old} with new text, followed by a copy of what comes after it. */
  private static Optional<String> rewrite(String name, String text, String replacement) {
    JobFile file = file(name, text);
    JobStatement statement = file.statements().get(0);
    int at = statement.sql().text().indexOf("old");
    Span rest = new Span(at + 3, statement.sql().text().length());
    return file.writeBack(
            statement,
            (copied, escaped) ->
                new Edits()
                    .replace(new Span(at, at + 3), escaped.apply(replacement) + copied.apply(rest)))
        .map(edits -> edits.apply(text));
  }

  @Test
  void aCopyKeepsItsVariablesAndEscapes() {
    assertThat(rewrite("a.sh", "db=dw\nhive -e \"select old \\`$db\\`.f('${day}')\"", "`x`"))
        .contains("db=dw\nhive -e \"select \\`x\\` \\`$db\\`.f('${day}') \\`$db\\`.f('${day}')\"");
    assertThat(rewrite("a.sql", "select old,\r\n'{{ ds }}'", "a,\nb"))
        .contains("select a,\r\nb,\r\n'{{ ds }}',\r\n'{{ ds }}'");
  }

  @Test
  void refusesWhatCannotBeWrittenBack() {
    assertThat(rewrite("a.sql", "select old from t where ${condition}", "a")).isEmpty();
    assertThat(rewrite("a.sql", "select old from t where d = '${day}'", "'2029-11-21'")).isEmpty();
    assertThat(rewrite("a.sh", "c=bold\nhive -e \"select $c from t\"", "a")).isEmpty();
    assertThat(rewrite("a.sh", "hive -e \"select old\"' from t'", "a")).isEmpty();
    assertThat(rewrite("a.sh", "f='from t'\nhive -e \"select old $f x\"", "a")).isEmpty();
  }

  @Provide
  Arbitrary<String> awkwardText() {
    return Arbitraries.strings().withChars("a`\"\\$ ('").ofMinLength(1).ofMaxLength(8);
  }

  @Property(tries = 40, seed = "4")
  void bashHandsOnExactlyTheNewText(@ForAll("awkwardText") String text) throws Exception {
    String literal =
        "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("$a", "$ a") + "'";
    for (String call :
        List.of("hive -e \"select old\"", "hive -e 'select old'", "hive <<EOF\nselect old\nEOF")) {
      String script =
          "hive() { if [ $# = 0 ]; then cat; else printf '%s\\n' \"$2\"; fi; }\n"
              + rewrite("a.sh", call, literal).orElseThrow();
      Process bash = new ProcessBuilder("bash", "-c", script).start();
      assertThat(new String(bash.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
          .isEqualTo("select " + literal + "\n");
    }
  }
}
