package dev.shakedown.ui.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
import dev.shakedown.engine.store.postgres.TestingDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With Postgres's own programs. */
class BackupTest {
    private PaidModelCli paid;
    private TestingCli cli;
    private Path backup;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        paid = new PaidModelCli(folder);
        cli = paid.cli;
        paid.questions(2);
        cli.run("run cases.jsonl --name première").expect(0);
        cli.run("backup kept.gz").expect(0);
        backup = folder.resolve("kept.gz");
    }

    @AfterEach
    void tearDown() {
        paid.close();
    }

    @Test
    void aBackupOpensWholeInAnotherDatabaseAndGoesOn() throws IOException {
        Object shown = UpgradeTest.shown(cli, "première");
        assertThat(Files.getPosixFilePermissions(backup)).isEqualTo(PosixFilePermissions.fromString("rw-------"));

        cli.environment.put("SHAKEDOWN_DATABASE_URL", TestingDatabase.newUrl());
        cli.run("restore kept.gz").expect(0);

        assertThat((Object) UpgradeTest.shown(cli, "première")).isEqualTo(shown);
        cli.run("extend première --repeats 2").expect(0);
        cli.run("run cases.jsonl").expect(0);
    }

    @Test
    void anEmptyDatabaseReplacesNoBackup() throws IOException {
        byte[] whole = Files.readAllBytes(backup);
        cli.environment.put("SHAKEDOWN_DATABASE_URL", TestingDatabase.newUrl());

        assertThat(cli.run("backup kept.gz").expect(2).err()).contains("no sweeps", "shakedown restore");
        assertThat(backup).hasBinaryContent(whole);
    }

    @Test
    void whatARestoreReplacesCanBeHadBack() throws IOException {
        cli.run("run cases.jsonl --name later").expect(0);
        cli.write("plain.sql", "\uFEFF" + plain().replace("\n", "\r\n"));

        cli.run("restore plain.sql").expect(0);
        assertThat(cli.run("list sweeps").out()).contains("première").doesNotContain("later");

        try (Stream<Path> kept = Files.list(cli.folder.resolve("home/backups"))) {
            cli.run("restore " + kept.findFirst().orElseThrow()).expect(0);
        }
        assertThat(cli.run("list sweeps").out()).contains("première", "later");
    }

    @Test
    void aDamagedFileChangesNothing() throws IOException {
        byte[] whole = Files.readAllBytes(backup);
        byte[] flipped = whole.clone();
        flipped[whole.length - 6] ^= 1;
        String sql = plain();
        cli.run("run cases.jsonl --name later").expect(0);

        for (Map.Entry<String, byte[]> file : List.of(
                Map.entry("empty", new byte[0]),
                Map.entry("cut short", Arrays.copyOf(whole, whole.length / 2)),
                Map.entry("cut short", Arrays.copyOf(whole, whole.length - 1)),
                Map.entry("damaged", flipped),
                text("not a backup", "SELECT 1;\n"),
                text("cut short", sql.substring(0, sql.indexOf("COPY shakedown.trial "))),
                text("other than Shakedown", sql.replace("shakedown", "sales")),
                text("none of their rows", sql.replaceAll("(?s)\nCOPY .*?\n\\\\\\.", "")),
                text("a newer Shakedown", sql.replace("\t1\tsweeps\t", "\t999\tsweeps\t")),
                text("syntax error", sql.replace("ADD CONSTRAINT trial_pkey", "ADD CONSTRA")))) {
            Files.write(backup, file.getValue());
            assertThat(cli.run("restore kept.gz").expect(2).err()).contains(file.getKey(), "Nothing was changed");
        }
        assertThat(cli.run("restore absent").expect(2).err()).contains("no such file");
        assertThat(cli.run("list sweeps").out()).contains("première", "later");
        assertThat(cli.trials()).hasSize(2);
    }

    @Test
    void aBackupReplacesOnlyABackup() {
        cli.run("backup kept.gz").expect(0);
        assertThat(cli.run("backup cases.jsonl").expect(2).err()).contains("is not a backup");
        assertThat(cli.folder.resolve("cases.jsonl")).content().contains("is the number");
    }

    @Test
    void aRunningSweepIsBackedUpButNotReplaced() throws Exception {
        paid.provider.script(request -> MockReply.never());
        Process run = cli.start("run cases.jsonl --name running");
        try {
            paid.provider.awaitRequests(3);
            cli.run("backup kept.gz").expect(0);
            assertThat(cli.run("restore kept.gz").expect(2).err()).contains("is running");
        } finally {
            run.destroyForcibly().waitFor();
        }
        cli.environment.put("SHAKEDOWN_DATABASE_URL", TestingDatabase.newUrl());
        cli.run("restore kept.gz").expect(0);
        paid.provider.script(PaidModelCli::right);
        cli.run("resume running").expect(0);
    }

    private static Map.Entry<String, byte[]> text(String complaint, String content) {
        return Map.entry(complaint, content.getBytes(UTF_8));
    }

    private String plain() throws IOException {
        try (InputStream stream = new GZIPInputStream(Files.newInputStream(backup))) {
            return new String(stream.readAllBytes(), UTF_8);
        }
    }
}
