package dev.windrow.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A small table in memory. Each value is text that casts to its column's type, or null. */
public record Rows(List<Column> columns, List<List<@Nullable String>> values) {}
