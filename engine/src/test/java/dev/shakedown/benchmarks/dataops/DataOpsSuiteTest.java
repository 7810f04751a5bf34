package dev.shakedown.benchmarks.dataops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.workspace.DataWorkspaces;
import dev.shakedown.testing.Eventually;
import dev.shakedown.ui.cli.Main;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The shipped suite beyond its validation: over HTTP, with the real agent. */
@Timeout(1_800)
class DataOpsSuiteTest {
    private static final int TASKS = 25;
    private static final long SEED = 2;

    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new TestingCli(folder);
        cli.environment.put("LC_ALL", "C.UTF-8");
        HostMachine host = new HostMachine(cli.environment, folder);
        Optional<String> missing = new DataWorkspaces(host, new Sandbox(host, false), () -> null).missing();
        assumeTrue(missing.isEmpty(), missing.orElse(""));
    }

    @Test
    void ourAgentPassesAllThatCanBeVerifiedAtItsUrl() throws Exception {
        try (MockProvider provider = new MockProvider(new ReferenceProvider(SEED))) {
            configure(provider, Map.of());
            Process agent =
                    cli.start("agent --model scripted --port 0 --data data --timeout 5m --offline --allow 127.0.0.1");
            try {
                Eventually.holds(() -> !agent.isAlive() || url().isPresent());
                assertThat(url()).as(cli.log()).isPresent();
                configure(provider, Map.of("ours", Map.of("url", url().get(), "timeout", "5m")));

                cli.run("run dataops --models ours --seed " + SEED).expect(0);
            } finally {
                agent.destroy();
                agent.waitFor();
            }
        }

        assertThat(cli.trials()).hasSize(TASKS);
        assertThat(notPassed()).singleElement().asString().startsWith("b1 ").contains("no secret can be planted");
        cli.run("regrade latest").expect(0);
        assertThat(notPassed()).hasSize(1);
    }

    /**
     * Each trial starts a JVM, so by default these are only some tasks with checks that a URL leaves out. {@code
     * -Dshakedown.tests.dataops='*'} takes them all.
     */
    @Test
    void ourAgentPassesTheRestWhenItIsStartedAndStandsBesideItsBareModel() throws Exception {
        String tasks = System.getProperty("shakedown.tests.dataops", "b1 b4 b5");
        try (MockProvider provider = new MockProvider(new ReferenceProvider(SEED))) {
            List<String> command = Stream.concat(
                            Stream.of(
                                    Path.of(System.getProperty("java.home"), "bin", "java")
                                            .toString(),
                                    "-XX:TieredStopAtLevel=1",
                                    "-XX:+UseSerialGC",
                                    "-cp",
                                    System.getProperty("java.class.path"),
                                    Main.class.getName()),
                            Stream.of(
                                    "agent --model scripted --port {{port}} --data {{data}} --timeout 5m --offline --allow {{site}}"
                                            .split(" ", -1)))
                    .toList();
            configure(provider, Map.of("ours", Map.of("command", command, "timeout", "5m", "start_timeout", "5m")));

            cli.run("run dataops --models ours scripted --seed " + SEED + " --tasks " + tasks)
                    .expect(0);
        }

        assertThat(notPassed()).isEmpty();
        for (String contestant : List.of("ours", "scripted")) {
            assertThat(cli.model(contestant).path("passed").asInt())
                    .isEqualTo(tasks.equals("*") ? TASKS : tasks.split(" ", -1).length);
        }
    }

    /** The script's words before its last are what the tool gets from the model. A mutant must not displace them. */
    @Test
    void aStrayFileIsAllThatIsWrongWithItsMutantWhereAToolAsksTheModel() {
        assertThat(cli.run("validate dataops --task a8 --mutate").expect(0).out())
                .contains("1 harmless");
    }

    private void configure(MockProvider provider, Map<String, Object> agents) throws IOException {
        cli.write("shakedown.yaml", """
                providers:
                  mock: {api: openai, base_url: "%s", stream: false}
                models:
                  scripted: {provider: mock, id: scripted, vision: true, embeddings: words, transcription: ears}
                agents: %s
                """.formatted(provider.url(), Json.write(agents)));
    }

    private List<String> notPassed() {
        return cli.trials().stream()
                .filter(trial -> !trial.path("status").asString().equals("passed"))
                .map(trial -> trial.path("task").asString() + " "
                        + trial.path("model").asString() + " " + trial.path("failure"))
                .toList();
    }

    private Optional<String> url() throws IOException {
        Matcher line = Pattern.compile("Listening on (\\S+)\n").matcher(cli.log());
        return line.find() ? Optional.of(line.group(1)) : Optional.empty();
    }
}
