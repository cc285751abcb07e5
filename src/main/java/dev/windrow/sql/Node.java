package dev.windrow.sql;

import dev.windrow.script.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** A part of a parsed statement. */
public sealed interface Node
    permits Statement, QueryBody, Relation, Expr, Cte, SelectItem, LateralView {
  Span span();

  /** The parts directly inside this one, in the order of their clauses. */
  List<? extends Node> children();

  /** This part and all parts inside it, nested queries too, parents first. */
  default Stream<Node> walk() {
    List<Node> all = new ArrayList<>();
    Deque<Node> waiting = new ArrayDeque<>(List.of(this));
    while (!waiting.isEmpty()) {
      Node next = waiting.pop();
      all.add(next);
      List<? extends Node> children = next.children();
      for (int i = children.size() - 1; i >= 0; i--) {
        waiting.push(children.get(i));
      }
    }
    return all.stream();
  }

  default <T extends Node> Stream<T> walk(Class<T> type) {
    return walk().filter(type::isInstance).map(type::cast);
  }
}
