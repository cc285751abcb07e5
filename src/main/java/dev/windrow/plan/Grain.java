package dev.windrow.plan;

import static java.util.stream.Collectors.joining;

import dev.windrow.catalog.Column;
import dev.windrow.sql.SqlText;
import dev.windrow.window.DayPart;
import dev.windrow.window.Names;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The keys and partials of a day part that one strategy keeps: all of them, unless it is mixed. */
record Grain(
    List<DayPart.Key> keys,
    List<DayPart.Partial> partials,
    DayPart.Shape shape,
    List<Column> schema) {
  static final Column SIGN = new Column(Names.PREFIX + "sign", "int");
  static final Column PIECE = new Column(Step.LABEL, "int");

  static Grain whole(Situation situation) {
    DayPart part = situation.split().dayPart();
    return new Grain(part.keys(), part.partials(), part.shape(), situation.schema());
  }

  Grain keeping(Predicate<DayPart.Partial> kept) {
    return new Grain(keys, partials.stream().filter(kept).toList(), shape, schema);
  }

  /** Without the keys that only distinct aggregates need. */
  Grain coarse() {
    return new Grain(
        keys.stream().filter(DayPart.Key::structural).toList(), partials, shape, schema);
  }

  boolean isGrouped() {
    return shape instanceof DayPart.Grouped;
  }

  boolean merges() {
    return !(shape instanceof DayPart.Narrowed);
  }

  /** Only the row count can say that a key has gone. */
  boolean hasInverse() {
    return isGrouped()
        && has(Names.ROWS)
        && partials.stream().allMatch(partial -> partial.primitive().hasInverse());
  }

  boolean has(String column) {
    return names().contains(column);
  }

  List<Column> columns() {
    return schema.stream().filter(column -> has(column.name())).toList();
  }

  List<String> keyColumns() {
    return keys.stream().map(DayPart.Key::column).toList();
  }

  /** Names the pieces of one strategy at this grain. */
  String kind(Strategy strategy) {
    return strategy + "-" + Names.hash(names().toString()).substring(0, 8);
  }

  /** The name under which the growth of these keys is measured. */
  String growthName() {
    return growthName(keys);
  }

  static String growthName(List<DayPart.Key> keys) {
    return keys.stream().map(DayPart.Key::name).collect(joining(","));
  }

  /**
   * Merges the rows of a view.
   *
   * @param labelled whether it makes a piece for each label
   * @param signed whether rows with a negative sign are taken out
   * @param shrinks whether many rows have the same keys
   */
  String merge(String view, boolean labelled, boolean signed, boolean shrinks) {
    List<String> label = labelled ? List.of(Step.LABEL) : List.of();
    if (shape instanceof DayPart.Ranked) {
      return rank(view, label, label);
    }
    List<String> groups = Stream.concat(label.stream(), keyColumns().stream()).toList();
    Stream<String> merged =
        partials.stream().map(partial -> merged(partial, signed) + " AS " + partial.name());
    String having =
        signed ? signedSum(Names.ROWS) + " > 0" : groups.isEmpty() ? "count(1) > 0" : "";
    return select(Stream.concat(groups.stream(), merged))
        + "\nFROM "
        + (shrinks ? view : shuffled(view, groups))
        + groupBy(groups)
        + (having.isEmpty() ? "" : "\nHAVING " + having);
  }

  /**
   * Shuffles rows before they are grouped. Spark would otherwise group each file's rows first,
   * which doubles the work where few of them have the same keys.
   */
  String shuffled(String relation, List<String> groups) {
    boolean hashes =
        !keys.isEmpty() && keys.stream().noneMatch(key -> type(key.name()).contains("MAP<"));
    return hashes
        ? "(SELECT /*+ REPARTITION(%s) */ * FROM %s) shuffled"
            .formatted(String.join(", ", groups), relation)
        : relation;
  }

  /** The best rows of a relation, for a ranked day part. */
  String rank(String relation, List<String> extraColumns, List<String> extraGroups) {
    Stream<String> structural =
        keys.stream().filter(DayPart.Key::structural).map(DayPart.Key::column);
    return ((DayPart.Ranked) shape)
        .of(
            relation,
            Stream.concat(keyColumns().stream(), extraColumns.stream()).toList(),
            Stream.concat(extraGroups.stream(), structural).toList());
  }

  static String select(Stream<String> items) {
    return items.collect(joining(",\n       ", "SELECT ", ""));
  }

  static String groupBy(List<String> groups) {
    return groups.isEmpty() ? "" : "\nGROUP BY " + String.join(", ", groups);
  }

  private String merged(DayPart.Partial partial, boolean signed) {
    String merged =
        partial.primitive().mergeToStore(signed ? withSign(partial.name()) : partial.name());
    if (signed && partial.count() != null) {
      merged = "IF(%s > 0, %s, NULL)".formatted(signedSum(partial.count()), merged);
    }
    String type = type(partial.name());
    return type.startsWith("decimal") ? SqlText.cast(merged, type) : merged;
  }

  String type(String name) {
    return schema.stream()
        .filter(column -> column.name().equals(name))
        .findFirst()
        .orElseThrow()
        .type();
  }

  private static String signedSum(String column) {
    return "sum(" + withSign(column) + ")";
  }

  private static String withSign(String column) {
    return "IF(%1$s < 0, -%2$s, %2$s)".formatted(SIGN.name(), column);
  }

  private List<String> names() {
    return Stream.concat(
            keys.stream().map(DayPart.Key::name), partials.stream().map(DayPart.Partial::name))
        .toList();
  }
}
