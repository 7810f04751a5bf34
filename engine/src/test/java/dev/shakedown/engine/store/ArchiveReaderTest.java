package dev.shakedown.engine.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.store.postgres.TestingDatabase;
import dev.shakedown.results.exports.TrialsExport;
import dev.shakedown.results.reports.HtmlReport;
import dev.shakedown.results.reports.ReportFormat;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.spi.UserError;
import dev.shakedown.testing.Seeded;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.Await;
import dev.shakedown.util.HeapUsage;
import dev.shakedown.util.Secrets;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spoils a stored archive. Each spoiled one must be refused and leave nothing, or load and be fit for every report. */
class ArchiveReaderTest {
    private static final Path SAMPLE = Path.of("src/test/resources/upgrades/schema-5/kinds.shakedown");
    private static final Pattern TOKEN = Pattern.compile("-?\\d+(\\.\\d+)?|true|false|null|(?<=\")[a-z_]+(?=\\\\?\")");
    private static final String[] ODD = {
        "-1",
        "0",
        "1",
        "7",
        "2147483647",
        "99999999999999999999",
        "1e999",
        "0.5",
        "null",
        "true",
        "[]",
        "{}",
        "\"\"",
        "x",
        "error",
        "passed",
        "../up",
        "\\u0000",
        "\\ud800"
    };

    private static Vertx vertx;
    private static Database database;
    private static SweepStore store;

    @TempDir
    private Path folder;

    @BeforeAll
    static void open() throws InterruptedException {
        vertx = Vertx.vertx();
        database = TestingDatabase.open(vertx);
        store = new SweepStore(database, new Secrets());
    }

    @AfterAll
    static void close() throws InterruptedException {
        database.close();
        Await.await(vertx.close());
    }

    private static long storedRows() throws InterruptedException {
        return new RetryingSql(database)
                .row(Stream.concat(Stream.of(ArchiveSection.values()).map(ArchiveSection::table), Stream.of("blob"))
                        .map(table -> "(SELECT count(*) FROM " + table + ")")
                        .collect(Collectors.joining(" + ", "SELECT ", "")))
                .getLong(0);
    }

    private static String refusal(Path file) throws InterruptedException {
        try {
            StoredSweep sweep = store.archives().load(file, "it").sweep();
            PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
            try {
                SweepSummary summary = SweepSummary.of(store, sweep);
                for (ReportFormat format : List.of(ReportFormat.JSON, ReportFormat.CSV, ReportFormat.JUNIT)) {
                    format.write(store, TestingCli.PLUGINS.reportParts(), summary, null, nowhere);
                }
                HtmlReport.write(store, TestingCli.PLUGINS.reportParts(), summary, true, nowhere);
                TrialsExport.write(store, TestingCli.PLUGINS.reportParts(), sweep, true, nowhere);
            } finally {
                store.sweeps().delete(sweep);
            }
            return "";
        } catch (UserError e) {
            assertThat(storedRows()).isZero();
            return e.getMessage();
        }
    }

    private String refusalAfter(String file, String from, String to) throws Exception {
        Map<String, String> files = TestingArchives.unpack(SAMPLE);
        files.put(file, files.get(file).replaceFirst(from, to));
        return refusal(TestingArchives.pack(folder.resolve("edited"), files));
    }

    @Test
    void spoiledBytesAreRefusedOrMakeNoDifference() throws Exception {
        byte[] whole = Files.readAllBytes(SAMPLE);
        Map<String, String> content = TestingArchives.unpack(SAMPLE);
        Seeded.check(random -> {
            byte[] bytes =
                    random.nextInt(8) == 0 ? Arrays.copyOf(whole, random.nextInt(1, whole.length)) : whole.clone();
            for (int times = random.nextInt(1, 5); times > 0; times--) {
                bytes[random.nextInt(bytes.length)] ^= (byte) random.nextInt(1, 256);
            }
            try (OutputStream again = Files.newOutputStream(folder.resolve("again"))) {
                StoredSweep sweep = store.archives()
                        .load(Files.write(folder.resolve("spoiled"), bytes), "it")
                        .sweep();
                store.archives().write(sweep, new Secrets(), again);
                store.sweeps().delete(sweep);
                assertThat(TestingArchives.unpack(folder.resolve("again"))).containsAllEntriesOf(content);
            } catch (UserError e) {
                assertThat(e).hasMessageStartingWith("it ");
            }
        });
        assertThat(storedRows()).isZero();
    }

    @Test
    void spoiledValuesUnderRightChecksumsAreRefusedOrHarmless() throws Exception {
        Map<String, String> whole = TestingArchives.unpack(SAMPLE);
        String[] names = whole.keySet().stream()
                .filter(name -> !whole.get(name).isEmpty())
                .toArray(String[]::new);
        Set<Boolean> loaded = new HashSet<>();
        Seeded.check(random -> {
            Map<String, String> files = new TreeMap<>(whole);
            files.compute(Seeded.pick(random, names), (name, text) -> {
                List<MatchResult> tokens = TOKEN.matcher(text).results().toList();
                MatchResult token = tokens.get(random.nextInt(tokens.size()));
                return text.substring(0, token.start()) + Seeded.pick(random, ODD) + text.substring(token.end());
            });
            loaded.add(refusal(TestingArchives.pack(folder.resolve("spoiled"), files))
                    .isEmpty());
        });
        assertThat(loaded).containsOnly(true, false);
    }

    @Test
    void aRefusalNamesItsCause() throws Exception {
        assertThat(refusal(SAMPLE)).isEmpty();
        assertThat(refusal(folder.resolve("absent"))).contains("there is no file");
        assertThat(refusal(Files.writeString(folder.resolve("text"), "prompt,expected")))
                .contains("not a Shakedown archive");
        assertThat(refusal(TestingArchives.pack(folder.resolve("zip"), Map.of("a", "b"))))
                .contains("unpack it first");
        assertThat(refusalAfter("manifest.json", "\"version\":1", "\"version\":2"))
                .contains("version 2", "upgrade");
        assertThat(refusalAfter("trials.jsonl", ".*\n", "")).contains("trials.jsonl has 8 rows");
        assertThat(refusalAfter("trials.jsonl", "\"turns\":\\d+", "\"turns\":\"x\""))
                .contains("line 1: 'turns' must be a whole number");
        assertThat(refusalAfter("trials.jsonl", "\"task\":0", "\"task\":1")).contains("twice");
        assertThat(refusalAfter("bodies.jsonl", "\"repeat\":1", "\"repeat\":2")).contains("a body has no trial");
        assertThat(refusalAfter("files.jsonl", "\"path\":\"", "\"path\":\"../")).contains("files.jsonl, line 1");
        assertThat(refusalAfter("trials.jsonl", "\\{", "{\"added_later\":1,")).isEmpty();
    }

    @Test
    void anOversizedFileIsRefusedUnread() throws Exception {
        Path huge = folder.resolve("huge");
        try (RandomAccessFile file = new RandomAccessFile(huge.toFile(), "rw")) {
            file.setLength(ArchiveFormat.MOST_BYTES + 1);
        }
        assertThat(refusal(huge)).contains("too large", "1 GiB");
        assertThat(refusal(stating(0xFFFF_FFF0))).contains("too large", "4 GiB unpacked");
        assertThat(refusal(stating(10))).contains("does not match its size");
    }

    /** The sample, with a directory that states this size for the trials' bodies. */
    private Path stating(int size) throws IOException {
        byte[] bytes = Files.readAllBytes(SAMPLE);
        int name = new String(bytes, ISO_8859_1).lastIndexOf("bodies.jsonl");
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(name - 22, size);
        return Files.write(folder.resolve("stating"), bytes);
    }

    @Test
    void theCopyThatAKilledCommandHadOpenIsRemoved() throws InterruptedException {
        try (ArchiveTransfer.Opened opened = store.archives().open(SAMPLE, "it")) {
            store.archives().removeAbandoned();
            assertThat(store.totals().count(opened.sweep()).results()).isEqualTo(9);
            assertThat(store.sweeps().list()).isEmpty();
            assertThat(store.directory()
                            .sweeps(SweepDirectory.Filter.ALL, Integer.MAX_VALUE, 1)
                            .total())
                    .isZero();

            new RetryingSql(database).run("UPDATE attempt SET ended_at = now()");
            store.removeLeftovers(Map.of(), Set.of());
            assertThat(storedRows()).isZero();
        }
    }

    @Test
    void everyColumnOfASweepIsArchivedOrMeansNothingElsewhere() throws InterruptedException {
        Set<String> local = Set.of(
                "sweep",
                "number",
                "snapshot",
                "blob",
                "desired_state",
                "served",
                "cancel_forced",
                "retry_errors",
                "imported",
                "reader");
        RetryingSql queries = new RetryingSql(database);
        String columns =
                "SELECT table_name::text, column_name::text FROM information_schema.columns WHERE table_schema = 'shakedown' AND ";
        for (ArchiveSection section : ArchiveSection.values()) {
            assertThat(queries.rows(columns + "table_name = $1::text", section.table()))
                    .extracting(row -> row.getString(1))
                    .filteredOn(column -> !local.contains(column))
                    .as(section.table())
                    .isNotEmpty()
                    .isSubsetOf(section.fields().stream()
                            .map(ArchiveSection.Field::name)
                            .toList());
        }
        assertThat(queries.rows(columns + "column_name = 'sweep'"))
                .extracting(row -> row.getString(0))
                .filteredOn(table -> !Set.of("attempt", "pulse", "watched_trial", "digest", "handover")
                        .contains(table))
                .isSubsetOf(Stream.of(ArchiveSection.values())
                        .map(ArchiveSection::table)
                        .toList());
    }

    @Test
    void aRowThatWouldFillTheHeapIsRefusedUnparsed() throws Exception {
        int values = (int) Math.min(HeapUsage.size() / 128, ArchiveFormat.MOST_ROW_BYTES);
        Map<String, String> files = TestingArchives.unpack(SAMPLE);
        files.put("tasks.jsonl", ",".repeat(values + 1));
        assertThat(refusal(TestingArchives.pack(folder.resolve("swelling"), files)))
                .contains("too large");
    }
}
