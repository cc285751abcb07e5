package dev.windrow.plan;

import dev.windrow.state.Piece;
import dev.windrow.state.SourceDay;
import dev.windrow.window.Names;
import java.util.List;

/** One write of state. Where it makes several pieces, a label says which each row belongs to. */
public sealed interface Step {
  String LABEL = Names.PREFIX + "piece";

  /** What it does, for a person. */
  String purpose();

  String sql();

  List<Piece.Draft> pieces();

  /** Computes the partials of days from the source. */
  record ReadDays(String purpose, String sql, List<SourceDay> days) implements Step {
    @Override
    public List<Piece.Draft> pieces() {
      return days.stream().map(day -> new Piece.Draft(day.id(), "", List.of())).toList();
    }
  }

  /** Merges pieces. */
  record Merge(String purpose, String sql, List<View> views, List<Piece.Draft> pieces)
      implements Step {}
}
