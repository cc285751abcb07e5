package dev.windrow.run;

import java.time.LocalDate;

/** The ways in which the property test partitions its fact table. */
enum Partitioning {
  STRING("dt STRING", "CAST(d AS STRING)", "dt", "dt", "CAST(%s AS STRING)"),
  DATE("dt DATE", "d", "dt", "dt", "%s"),
  INTEGER(
      "dt INT",
      "CAST(date_format(d, 'yyyyMMdd') AS INT)",
      "dt",
      "to_date(CAST(dt AS STRING), 'yyyyMMdd')",
      "CAST(date_format(%s, 'yyyyMMdd') AS INT)"),
  CALENDAR(
      "year INT, month INT, day INT",
      "year(d), month(d), day(d)",
      "year, month, day",
      "make_date(year, month, day)",
      null),
  HOURLY(
      "dt STRING, hour STRING", "CAST(d AS STRING), IF(id % 2 = 0, '03', '15')", "dt", "dt", "%s"),
  REGIONAL(
      "region STRING, dt STRING",
      "IF(id % 3 = 0, 'eu', 'us'), CAST(d AS STRING)",
      "dt",
      "dt",
      "%s");

  final String declaration;

  /** The partition values of a row {@code id} on the date {@code d}. */
  final String values;

  final String dayColumns;

  /** The day as a date, or as a string that casts to one. */
  final String date;

  private final String spelling;

  Partitioning(String declaration, String values, String dayColumns, String date, String spelling) {
    this.declaration = declaration;
    this.values = values;
    this.dayColumns = dayColumns;
    this.date = date;
    this.spelling = spelling;
  }

  String columns() {
    return declaration.replaceAll(" [A-Z]+", "");
  }

  /** Compares the day with a date. */
  String test(String operator, String bound) {
    String asDate = "to_date(" + bound + ")";
    return spelling == null
        ? date + " " + operator + " " + asDate
        : "dt " + operator + " " + spelling.formatted(asDate);
  }

  /** A partial partition spec for all of a day. */
  String spec(LocalDate day) {
    return switch (this) {
      case INTEGER -> "dt = " + day.toString().replace("-", "");
      case CALENDAR ->
          "year = %d, month = %d, day = %d"
              .formatted(day.getYear(), day.getMonthValue(), day.getDayOfMonth());
      default -> "dt = '" + day + "'";
    };
  }
}
