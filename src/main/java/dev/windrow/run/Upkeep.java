package dev.windrow.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.windrow.catalog.EngineError;
import dev.windrow.engine.Session;
import dev.windrow.engine.Storage;
import dev.windrow.plan.Situation;
import dev.windrow.plan.Step;
import dev.windrow.plan.View;
import dev.windrow.state.Piece;
import dev.windrow.state.Shelf;
import dev.windrow.state.SourceDay;
import dev.windrow.window.Day;
import dev.windrow.window.DayTests;
import dev.windrow.window.Reason;
import dev.windrow.window.Refusal;
import dev.windrow.window.Window;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Brings the state of one statement's windows up to date, and shows it to the session as views. */
final class Upkeep implements AutoCloseable {
  private final Session session;
  private final Storage storage;
  private final Consumer<String> progress;
  private final Set<String> views = new HashSet<>();

  Upkeep(Session session, Storage storage, Consumer<String> progress) {
    this.session = session;
    this.storage = storage;
    this.progress = progress;
  }

  /**
   * Runs a window's steps.
   *
   * @throws Refusal if the source or the date changed meanwhile
   */
  void prepare(WindowPlan window) {
    for (Step step : window.steps()) {
      // An earlier window of the statement may have made the same pieces.
      if (!step.pieces().stream().map(Piece.Draft::id).allMatch(window.shelf()::has)) {
        progress.accept(window.table().name() + ": " + step.purpose());
        if (step instanceof Step.ReadDays read) {
          readDays(window, read);
        } else if (step instanceof Step.Merge merge) {
          expose(window.shelf(), merge.views());
          window
              .shelf()
              .write(merge.pieces(), merge.sql(), Step.LABEL)
              .forEach(window.shelf()::publish);
        }
      }
    }
    expose(window.shelf(), requireNonNull(window.plan()).views());
  }

  /** A window by the clock may have moved on while its steps ran. */
  void requireSameDays(WindowPlan planned) {
    Window window = planned.window();
    Situation situation = planned.situation();
    DayTests tests = situation.split().dayTests();
    List<Day> days = situation.days().stream().map(SourceDay::day).toList();
    boolean moved =
        (window.readsClock()
                && !window
                    .select(session, session.sources().partitions(window.table()))
                    .equals(days))
            || (tests.readsClock()
                && !tests.on(days, window.layout(), session).equals(situation.outcomes()));
    if (moved) {
      throw new Refusal(Reason.SOURCE_CHANGED, 0, "the window moved while it was read");
    }
  }

  /** Retires the pieces that an error names, so that damage inside a file heals too. */
  static void discardBlamed(WindowPlan window, EngineError error) {
    String message = String.valueOf(error.getMessage());
    for (String id : requireNonNull(window.plan()).reads()) {
      boolean isBlamed =
          window
              .shelf()
              .piece(id)
              .filter(piece -> message.contains(piece.folder() + "/"))
              .isPresent();
      if (isBlamed) {
        window.shelf().retire(id);
      }
    }
  }

  @Override
  public void close() {
    views.forEach(storage::withdraw);
  }

  private void readDays(WindowPlan window, Step.ReadDays step) {
    session.sources().refresh(window.table());
    List<Piece> written = window.shelf().write(step.pieces(), step.sql(), Step.LABEL);
    List<Day> days = step.days().stream().map(SourceDay::day).toList();
    Set<String> unchanged =
        SourceDay.of(days, window.table(), session.sources()).stream()
            .map(SourceDay::id)
            .collect(toSet());
    written.stream()
        .filter(piece -> unchanged.contains(piece.id()))
        .forEach(window.shelf()::publish);
    if (!written.stream().map(Piece::id).allMatch(unchanged::contains)) {
      throw new Refusal(
          Reason.SOURCE_CHANGED, 0, window.table().name() + " changed while it was read");
    }
  }

  private void expose(Shelf shelf, List<View> wanted) {
    for (View view : wanted) {
      List<Storage.Slice> slices =
          view.parts().stream().map(part -> shelf.slice(part.piece(), part.constants())).toList();
      views.add(view.name());
      storage.expose(view.name(), view.columns(), view.constants(), slices);
    }
  }
}
