package dev.shakedown.ui.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.app.Installation;
import dev.shakedown.engine.store.postgres.TestingDatabase;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Trials whose answers alone would fill the heap go through every format in another JVM. The full size, which takes
 * minutes, is {@code -Dshakedown.tests.trials=100000}.
 */
class LargeReportsTest {
    private static final int HEAP_MIB = 64;
    private static final int TRIALS = Integer.getInteger("shakedown.tests.trials", 2_000);
    private static final int TASKS = TRIALS / 4;
    private static final int ANSWER_CHARACTERS = HEAP_MIB * 1_100_000 / TRIALS;

    @Test
    void everyFormatFitsASmallHeap(@TempDir Path folder) throws Exception {
        TestingCli cli = new TestingCli(folder);
        cli.write("cases.jsonl", "{\"prompt\": \"2 + 2?\", \"expected\": 4}");
        cli.run("run cases.jsonl --models oracle noop --repeats 2").expect(0);
        multiply(cli);
        Path log = folder.resolve("sizes.log");
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + HEAP_MIB + "m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Counter.class.getName(),
                        "report latest --format table --by task",
                        "report latest --format json",
                        "report latest --format markdown",
                        "report latest --format html",
                        "report latest --format csv",
                        "report latest --format junit",
                        "export latest --format trials")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(cli.environment);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(15, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.exitValue()).as(Files.readString(log)).isZero();
        Map<String, Long> lines = Files.readAllLines(log).stream()
                .filter(line -> line.startsWith("lines "))
                .map(line -> line.split(" ", -1))
                .collect(Collectors.toMap(words -> words[1], words -> Long.valueOf(words[2])));
        assertThat(lines).containsEntry("csv", TRIALS + 1L).containsEntry("trials", (long) TRIALS);
        assertThat(lines.get("junit")).isGreaterThan(TRIALS);
        assertThat(lines.get("json")).isGreaterThan(TASKS);
        for (String format : List.of("table", "markdown", "html")) {
            assertThat(lines.get(format)).as(format).isBetween(10L, 1_000L);
        }
    }

    /** Copies the sweep's one task, with its four trials. */
    private static void multiply(TestingCli cli) {
        TestingDatabase.execute(
                cli.environment.get("SHAKEDOWN_DATABASE_URL"),
                "UPDATE sweep SET tasks = " + TASKS,
                """
                UPDATE trial_body SET evidence = convert_to(
                    jsonb_set(convert_from(evidence, 'UTF8')::jsonb, '{answer}', to_jsonb(repeat('x', %d)))::text, 'UTF8')
                """.formatted(ANSWER_CHARACTERS),
                """
                INSERT INTO sweep_task SELECT sweep, copy, suite, 'task-' || copy, tags, problem_hash, checks_hash
                FROM sweep_task, generate_series(1, %d) copy""".formatted(TASKS - 1),
                copies("trial", """
                        turns, repairs, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, reasoning_tokens,
                        model_ms, elapsed_ms, status, blame, cause, reason, served_by, cost_usd"""),
                copies("trial_body", "checks, evidence, record"));
    }

    private static String copies(String table, String columns) {
        return """
                INSERT INTO %1$s (sweep, model, task, repeat, attempt, %2$s)
                SELECT sweep, model, copy, repeat, attempt, %2$s FROM %1$s, generate_series(1, %3$d) copy
                """.formatted(table, columns, TASKS - 1);
    }

    /** Runs commands, and keeps only the number of lines that each one wrote. */
    static final class Counter extends Writer {
        private long lines;

        public static void main(String[] commands) {
            for (String command : commands) {
                Counter out = new Counter();
                Path here = Path.of("").toAbsolutePath();
                String[] words = command.split(" ", -1);
                PrintWriter err = new PrintWriter(System.err, true, UTF_8);
                int code = ShakedownCli.run(
                        new Invocation(
                                System.getenv(),
                                here,
                                new Installation(here),
                                new PrintWriter(out),
                                err,
                                false,
                                null,
                                new InterruptRouter()),
                        words);
                if (code != 0) {
                    System.exit(code);
                }
                System.out.println("lines " + words[3] + " " + out.lines);
            }
            System.exit(0);
        }

        @Override
        public void write(char[] text, int start, int length) {
            for (int place = start; place < start + length; place++) {
                lines += text[place] == '\n' ? 1 : 0;
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
