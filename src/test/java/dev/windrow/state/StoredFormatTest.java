package dev.windrow.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.TestEngine;
import dev.windrow.engine.Session;
import dev.windrow.engine.Storage;
import dev.windrow.sql.Name;
import dev.windrow.window.Reason;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Records as format v1 wrote them. They must stay readable, or the version must change. */
class StoredFormatTest {
  @Test
  void readsRecordsOfVersionOne() {
    Session session = TestEngine.session();
    Storage storage = session.storage(TestEngine.useNewDatabase(session));
    storage.write(
        "v1/tables/db.t/keys/k/pieces/2024-03-01.ab@1-x",
        """
        {"id":"2024-03-01.ab","kind":"","members":[],"folder":"1-x","files":[{"name":"p.parquet","bytes":9,"rows":3}]}""");
    storage.write(
        "v1/tables/db.t/keys/k/sizes.json",
        """
        {"bytes":1.0,"rows":2.0,"growth":{"a":{"rowsADay":3.0,"exponent":0.5}}}""");
    storage.write(
        "v1/tables/db.t/jobs/j-1",
        """
        {"runs":[{"key":"k","strategy":"slide","days":["2024-03-01"],"pieces":["2024-03-01.ab"],"grows":false,"fruitless":1,"epochSecond":5}]}""");
    storage.write(
        "v1/verdicts/j",
        """
        {"reason":"NO_GAIN","message":"m","table":"db.t","rowsRead":7,"epochSecond":5}""");

    StateStore store =
        new StateStore(storage, Clock.fixed(Instant.ofEpochSecond(6), ZoneOffset.UTC));
    Shelf shelf = store.shelf(Name.of("db", "t"), "k");
    assertThat(shelf.piece("2024-03-01.ab"))
        .hasValue(
            new Piece(
                "2024-03-01.ab",
                "",
                List.of(),
                "1-x",
                List.of(new Storage.DataFile("p.parquet", 9, 3))));
    assertThat(shelf.sizes()).hasValue(new Sizes(1, 2, Map.of("a", new Sizes.Growth(3, 0.5))));
    assertThat(store.history(Name.of("db", "t"), "j-1").runs())
        .containsExactly(
            new JobHistory.Run(
                "k", "slide", List.of("2024-03-01"), Set.of("2024-03-01.ab"), false, 1, 5));
    assertThat(store.verdict("j")).hasValue(new Verdict(Reason.NO_GAIN, "m", "db.t", 7, 5));
  }
}
