package dev.shakedown.ui.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.app.Installation;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files past each limit, read by the commands in a JVM whose heap could hold none of them. */
class SmallHeapTest {
    @TempDir
    Path folder;

    @Test
    void eachRefusalNamesItsLimit() throws Exception {
        TestingCli cli = new TestingCli(folder);
        for (String name : List.of("huge.yaml", "huge.jsonl", "huge.json", "huge.xml")) {
            sparse(name, 3L << 30);
        }
        sparse("large.yaml", 120 << 20);
        cli.write("long.yaml", "a: " + "x".repeat(3_000_000));
        cli.write("deep.yaml", "[".repeat(1_000_000));
        cli.write("many.yaml", "[" + "a,".repeat(1_400_000) + "]");
        cli.write("echo.yaml", "a: &a " + "x".repeat(100_000) + "\nb: [" + "*a,".repeat(100_000) + "]");
        cli.write("deep.json", "{\"a\":".repeat(100_000));
        cli.write("deep.xml", "<testsuite>".repeat(100_000));
        cli.write("cases.jsonl", "{\"prompt\": \"2 + 2?\", \"expected\": 4}");
        String configured = "run cases.jsonl --models oracle --config ";
        Map<String, String> refusals = new LinkedHashMap<>();
        refusals.put(configured + "huge.yaml", "huge.yaml: cannot be read: it is larger than 128 MiB");
        refusals.put(configured + "large.yaml", "out of memory, with a heap of");
        refusals.put(configured + "long.yaml", "long.yaml: is longer than 3,000,000 characters");
        refusals.put(configured + "deep.yaml", "deep.yaml: is nested more than 64 deep");
        refusals.put(configured + "many.yaml", "many.yaml: has more than 200,000 keys and values");
        refusals.put(configured + "echo.yaml", "echo.yaml: has more than 16,000,000 characters");
        refusals.put("run huge.jsonl --models oracle", "a suite may hold 20,000 files and 128 MiB");
        refusals.put("run huge.json --models oracle", "huge.json takes it past that");
        refusals.put("run deep.json --models oracle", "depth (501) exceeds the maximum allowed (500)");
        refusals.put("analyze huge.jsonl", "huge.jsonl: cannot be read: it is larger than 128 MiB");
        refusals.put("analyze cases.jsonl --tests huge.xml", "huge.xml: it is larger than 128 MiB");
        refusals.put("analyze cases.jsonl --tests deep.xml", "deep.xml:1: is nested more than 100 deep");

        assertThat(inSmallHeap(cli, List.copyOf(refusals.keySet())))
                .containsSubsequence(refusals.values())
                .doesNotContain("this is a bug");
    }

    private void sparse(String name, long bytes) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(folder.resolve(name).toFile(), "rw")) {
            file.setLength(bytes);
        }
    }

    private String inSmallHeap(TestingCli cli, List<String> commands) throws Exception {
        Path log = folder.resolve("refusals.log");
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx96m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Commander.class.getName())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.command().addAll(commands);
        builder.environment().putAll(cli.environment);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.exitValue()).as(Files.readString(log)).isZero();
        return Files.readString(log);
    }

    /** Runs each argument as a command. */
    static final class Commander {
        private Commander() {}

        public static void main(String[] commands) {
            PrintWriter out = new PrintWriter(System.out, true, UTF_8);
            Path here = Path.of("").toAbsolutePath();
            for (String command : commands) {
                ShakedownCli.run(
                        new Invocation(
                                System.getenv(),
                                here,
                                new Installation(here),
                                out,
                                out,
                                false,
                                null,
                                new InterruptRouter()),
                        command.split(" ", -1));
            }
            System.exit(0);
        }
    }
}
