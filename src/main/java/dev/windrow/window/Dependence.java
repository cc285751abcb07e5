package dev.windrow.window;

import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;

/** What the value of an expression depends on. */
record Dependence(Set<On> on) {
  enum On {
    /** A data column of the scanned table. */
    DATA,
    /** A partition column that is no part of the day, such as an hour or a country. */
    SUBPARTITION,
    DAY,
    /** A column of an exploded constant, as in {@code explode(array(1, 7, 30))}. */
    EXPLODED,
    /** A literal that may be the run date, or the clock. */
    RUN_DATE,
    CLOCK,
    /** The table's columns after an outer join, such that it is NULL in the rows that it adds. */
    PADDING,
    /** The parameter of a lambda around it. */
    LAMBDA,
    /** Another table, a subquery, an aggregate or an unknown function. */
    OTHER
  }

  static Dependence of(On... on) {
    return new Dependence(Set.of(on));
  }

  Dependence and(Dependence other) {
    Set<On> both = EnumSet.noneOf(On.class);
    both.addAll(on);
    both.addAll(other.on);
    return new Dependence(both);
  }

  Dependence without(On dropped) {
    return new Dependence(on.stream().filter(kind -> kind != dropped).collect(toSet()));
  }

  boolean has(On kind) {
    return on.contains(kind);
  }

  boolean readsTable() {
    return readsMoreThanDay() || has(On.DAY);
  }

  boolean readsMoreThanDay() {
    return has(On.DATA) || has(On.SUBPARTITION);
  }

  /** Whether a day part can compute it: one row decides it, the same in every run. */
  boolean isStable() {
    return isOnly(On.DATA, On.SUBPARTITION, On.DAY, On.PADDING);
  }

  boolean isConstant() {
    return isOnly(On.RUN_DATE, On.CLOCK);
  }

  /** Whether it is the same for all rows of a partition, in this run. */
  boolean isPerPartition() {
    return readsTable() && isOnly(On.DAY, On.SUBPARTITION, On.RUN_DATE, On.CLOCK);
  }

  /** Whether it is the same for all rows of a day, in this run and for one exploded value. */
  boolean isPerDay() {
    return has(On.DAY) && isOnly(On.DAY, On.EXPLODED, On.RUN_DATE, On.CLOCK, On.PADDING);
  }

  private boolean isOnly(On... allowed) {
    return Arrays.asList(allowed).containsAll(on);
  }
}
