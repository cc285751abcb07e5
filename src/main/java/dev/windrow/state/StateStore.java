package dev.windrow.state;

import static java.util.stream.Collectors.joining;

import dev.windrow.engine.Session;
import dev.windrow.engine.Storage;
import dev.windrow.sql.Name;
import dev.windrow.window.Dates;
import dev.windrow.window.Names;
import dev.windrow.window.Split;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** All state in one database: for each source table, its keys and the jobs that use them. */
public final class StateStore {
  /** The version of the format. It is the first part of every path. */
  static final String FORMAT = "v1";

  static final String TABLES = FORMAT + "/tables/";
  static final String VERDICTS = FORMAT + "/verdicts/";
  static final String JOBS = "/jobs/";
  static final String KEYS = "/keys/";

  private final Records records;
  private final Clock clock;

  public StateStore(Storage storage, Clock clock) {
    this.records = new Records(storage);
    this.clock = clock;
  }

  /** A hash of all that decides what a day part computes from a partition's files. */
  public static String key(Split split, Session session, Set<String> pureFunctions) {
    String identity = split.dayPart().identity();
    Stream<String> functions =
        pureFunctions.stream()
            .filter(name -> identity.replace("`", "").replace(" . ", ".").contains(name + " ("))
            .sorted()
            .map(session::definition);
    return Names.hash(
        Stream.concat(
                Stream.of(
                    identity,
                    session.sources().identity(split.scan().table()),
                    session.circumstances()),
                functions)
            .collect(joining("\n")));
  }

  /** The same for a statement on every run date. */
  public static String job(String statement) {
    return Names.hash(Dates.mask(statement));
  }

  public Storage storage() {
    return records.storage();
  }

  public long now() {
    return clock.instant().getEpochSecond();
  }

  public Shelf shelf(Name table, String key) {
    return new Shelf(records, folder(table) + KEYS + key, clock);
  }

  public JobHistory history(Name table, String job) {
    return records.read(folder(table) + JOBS + job, JobHistory.class).orElse(JobHistory.NONE);
  }

  public void keep(Name table, String job, JobHistory history) {
    records.write(folder(table) + JOBS + job, history);
  }

  public Optional<Verdict> verdict(String job) {
    return records
        .read(VERDICTS + job, Verdict.class)
        .filter(verdict -> now() < verdict.epochSecond() + Verdict.LIFETIME.toSeconds());
  }

  /** A verdict alone is no reason to make the database. */
  public void keep(String job, Verdict verdict) {
    if (storage().exists()) {
      records.write(VERDICTS + job, verdict);
    }
  }

  public void dropVerdict(String job) {
    storage().delete(VERDICTS + job);
  }

  /** Reclaims what no job wants of one key. */
  public void reclaim(Name table, String key) {
    new Reclaimer(records, clock).reclaim(folder(table), List.of(key));
  }

  /** Reclaims everywhere, unless that was done within the last day. */
  public void sweep() {
    if (!storage().list(FORMAT).isEmpty()) {
      new Reclaimer(records, clock).sweep(this);
    }
  }

  private static String folder(Name table) {
    return TABLES + URLEncoder.encode(table.toString(), StandardCharsets.UTF_8);
  }
}
