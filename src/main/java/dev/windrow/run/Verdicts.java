package dev.windrow.run;

import dev.windrow.catalog.EngineError;
import dev.windrow.plan.Strategy;
import dev.windrow.script.MappedText;
import dev.windrow.state.StateStore;
import dev.windrow.state.Verdict;
import dev.windrow.window.Reason;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Remembers that state does not pay for a statement. Listing and weighing a small source can take a
 * good share of the time that reading it does, so {@code auto} does that once a week, or when the
 * source has grown.
 */
final class Verdicts {
  private final StateStore store;
  private final MappedText statement;
  private final String job;
  private final @Nullable Verdict standing;

  Verdicts(StateStore store, Options options, String database, MappedText statement) {
    this.store = store;
    this.statement = statement;
    // The same text may read other tables in another database, or after other views.
    this.job = StateStore.job(database + " " + statement.locate(0) + " " + statement.text());
    boolean mayHaveOne =
        options.strategy() == Strategy.AUTO
            && statement.text().toLowerCase(Locale.ROOT).contains("select");
    this.standing = mayHaveOne ? read() : null;
  }

  Optional<Declined> standing() {
    return Optional.ofNullable(standing)
        .map(
            verdict ->
                new Declined(
                    verdict.table(), statement.locate(0), verdict.reason(), verdict.message()));
  }

  /** Takes note of a run of the original. */
  void update(List<Declined> declined, long rowsRead) {
    if (standing != null) {
      if (standing.isOutgrownBy(rowsRead)) {
        store.dropVerdict(job);
      }
      return;
    }
    List<Declined> windows = declined.stream().filter(why -> !why.isRoutine()).toList();
    if (!windows.isEmpty()
        && windows.stream()
            .allMatch(
                why -> why.reason() == Reason.SMALL_SOURCE || why.reason() == Reason.NO_GAIN)) {
      Declined why = windows.get(0);
      store.keep(job, new Verdict(why.reason(), why.message(), why.table(), rowsRead, store.now()));
    }
  }

  private @Nullable Verdict read() {
    try {
      return store.verdict(job).orElse(null);
    } catch (EngineError unreadable) {
      return null;
    }
  }
}
