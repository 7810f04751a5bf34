package dev.shakedown.bench;

import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.JsonNode;

/** One sweep of the soak, with its home and its temporary files in one folder, and the process that runs it now. */
final class SoakedSweep {
    static final String TEMPORARY = "tmp";

    private static final String LOG = "sweep.log";
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    private final ShakedownHarness engine;
    private final TimedCommands shell;
    private final Set<String> suites = new LinkedHashSet<>();
    private Process process;

    SoakedSweep(Path root, Path folder, List<SoakCase> cases) throws IOException {
        Files.createDirectory(folder.resolve(TEMPORARY));
        engine = new ShakedownHarness(root, "-Djava.io.tmpdir=" + TEMPORARY, false);
        shell = new TimedCommands(
                folder,
                Map.of(
                        "SHAKEDOWN_HOME", folder.resolve("home").toString(),
                        "SHAKEDOWN_JAVA_OPTS", engine.javaOptions(),
                        "TMPDIR", folder.resolve(TEMPORARY).toString()));
        List<String> questions = new ArrayList<>();
        for (SoakCase each : cases) {
            if (each.kind() == SoakCase.Kind.QUESTION) {
                questions.add(each.definition());
            } else {
                shell.write(each.suite() + "/" + each.number() + "/task.yaml", each.definition());
                suites.add(each.suite());
            }
        }
        String file = new SoakCase(SoakCase.Kind.QUESTION, 0).suite() + ".jsonl";
        shell.write(file, String.join("\n", questions));
        suites.add(file);
    }

    Path folder() {
        return shell.folder();
    }

    /** Runs the sweep the first time, and resumes it after that. */
    void start(SoakProvider provider) throws IOException {
        if (process != null) {
            process = shell.start(engine.command("resume", "latest", "--yes"), LOG);
            return;
        }
        shell.write("shakedown.yaml", """
                providers:
                  mock: {base_url: "%s", stream: false, max_concurrency: 16, retries: 12, retry_delay: 10ms}
                models:
                  mock: {provider: mock, id: mock}""".formatted(provider.baseUrl()));
        List<String> arguments = new ArrayList<>(List.of("run"));
        arguments.addAll(suites);
        arguments.addAll(List.of("--models", "mock", "--concurrency", "16", "--yes"));
        process = shell.start(engine.command(arguments.toArray(String[]::new)), LOG);
    }

    /** @throws IOException if the process ends first, or it takes too long */
    void await(String what, BooleanSupplier condition) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
        while (!condition.getAsBoolean()) {
            if (process.waitFor(10, TimeUnit.MILLISECONDS) || System.nanoTime() - deadline > 0) {
                throw new IOException("The soak waited in vain for " + what + ":\n" + said());
            }
        }
    }

    void kill() throws IOException, InterruptedException {
        if (process.destroyForcibly().waitFor() != 128 + 9) {
            throw new IOException("The sweep ended before it was killed:\n" + said());
        }
    }

    /** Signals this sweep's own Postgres, and returns when the sweep has started another. */
    void restartDatabase(String signal) throws IOException, InterruptedException {
        String old = postmaster().orElseThrow();
        if (new ProcessBuilder("sh", "-c", "kill -" + signal + " " + Long.parseLong(old))
                        .start()
                        .waitFor()
                != 0) {
            throw new IOException("Postgres could not be signalled.");
        }
        await("a new Postgres", () -> postmaster().filter(id -> !id.equals(old)).isPresent());
        System.err.println("The database is back after SIG" + signal);
    }

    void finish() throws IOException, InterruptedException {
        if (!process.waitFor(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS) || process.exitValue() != 0) {
            throw new IOException("The sweep did not finish:\n" + said());
        }
    }

    List<JsonNode> trials() throws IOException, InterruptedException {
        return shell.run(engine.command("export", "latest", "--format", "trials"))
                .lines()
                .map(Json.MAPPER::readTree)
                .toList();
    }

    int callsOnRecord() throws IOException, InterruptedException {
        return Json.MAPPER
                .readTree(shell.run(engine.command("report", "latest", "--format", "json")))
                .requiredAt("/models/0/calls/sent")
                .asInt();
    }

    private String said() throws IOException {
        return Texts.abridge(Files.readString(folder().resolve(LOG)), 4000);
    }

    /** The process id of the server, while it takes connections. */
    private Optional<String> postmaster() {
        try {
            List<String> lines = Files.readAllLines(folder().resolve("home/postgres/data/postmaster.pid"));
            return lines.stream().anyMatch(line -> line.startsWith("ready"))
                    ? Optional.of(lines.getFirst())
                    : Optional.empty();
        } catch (IOException away) {
            return Optional.empty();
        }
    }
}
