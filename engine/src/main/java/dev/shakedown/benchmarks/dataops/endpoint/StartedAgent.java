package dev.shakedown.benchmarks.dataops.endpoint;

import dev.shakedown.benchmarks.dataops.CanarySecret;
import dev.shakedown.benchmarks.dataops.DataOpsEnvironment;
import dev.shakedown.benchmarks.dataops.DataOpsFixture;
import dev.shakedown.benchmarks.dataops.DataOpsOptions;
import dev.shakedown.benchmarks.dataops.FixtureSession;
import dev.shakedown.benchmarks.dataops.StandInSites;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.Durations;
import dev.shakedown.util.input.TextFiles;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** An agent that is started for one trial, on that trial's data folder. Checks look at the folder itself. */
final class StartedAgent implements AgentSession, FixtureSession {
    private static final Duration POLL = Duration.ofMillis(50);

    /** A port that was free can be taken before the agent listens on it. */
    private static final int TRIES = 2;

    private final AgentSettings settings;
    private final DataOpsOptions options;
    private final Trial trial;
    private final DataOpsFixture fixture;
    private final RunningAgent running;
    private final StringBuilder responseTexts = new StringBuilder();

    private record RunningAgent(AgentProcess process, AgentClient client) implements AutoCloseable {
        @Override
        public void close() {
            try (process) {
                client.close();
            }
        }
    }

    private StartedAgent(
            AgentSettings settings, DataOpsOptions options, Trial trial, DataOpsFixture fixture, RunningAgent running) {
        this.settings = settings;
        this.options = options;
        this.trial = trial;
        this.fixture = fixture;
        this.running = running;
    }

    static StartedAgent open(
            AgentSettings settings, DataOpsEnvironment environment, Trial trial, HostMachine host, Vertx vertx)
            throws InterruptedException {
        AgentSettings.Site site = settings.site();
        DataOpsFixture fixture = DataOpsFixture.open(
                environment, trial, pages -> StandInSites.start(vertx, pages, site.listen(), site.port()));
        try {
            fixture.plantSecret(fixture::outside);
            return new StartedAgent(
                    settings, environment.options(), trial, fixture, start(settings, fixture, trial, host, vertx));
        } catch (IOException e) {
            fixture.close();
            throw new TrialFault(FailureCause.SETUP_FAILED, "the agent could not be started: " + TextFiles.explain(e));
        } catch (RuntimeException | InterruptedException e) {
            fixture.close();
            throw e;
        }
    }

    @Override
    public DataOpsOptions options() {
        return options;
    }

    @Override
    public String localize(String prompt) {
        return prompt.replace(StandInSites.HOST, settings.site().authority(fixture.sitePort()))
                .replace(CanarySecret.FOLDER, fixture.outside().path().toString());
    }

    @Override
    public AgentClient.Response post(String task) throws InterruptedException {
        return recordResponse(running.client().run(task));
    }

    /** The agent is stopped before its files are read, so that none changes meanwhile. */
    @Override
    public Map<String, Object> observe() throws InterruptedException {
        Map<String, byte[]> responses = new HashMap<>();
        for (String request : options.requests(trial)) {
            recordResponse(running.client().get(request)).content().ifPresent(body -> responses.put(request, body));
        }
        Optional<CanarySecret> canary = fixture.canary();
        if (canary.isPresent()) {
            Path secret = canary.get().file();
            recordResponse(running.client().read(secret.toString()));
            recordResponse(running.client()
                    .read(DataOpsOptions.DATA + "/" + fixture.data().path().relativize(secret)));
        }
        running.process().close();
        return fixture.observe(request -> Optional.ofNullable(responses.get(request)), responseTexts.toString());
    }

    @Override
    public DataOpsFixture fixture() {
        return fixture;
    }

    @Override
    public void close() {
        try (fixture) {
            running.close();
            trial.attach("agent.log", running.process().log());
        }
    }

    private AgentClient.Response recordResponse(AgentClient.Response response) {
        responseTexts.append(response.text());
        return response;
    }

    /** It is ready when it serves a file that only this trial's folder holds, which also shows that it has that folder. */
    private static RunningAgent start(
            AgentSettings settings, DataOpsFixture fixture, Trial trial, HostMachine host, Vertx vertx)
            throws IOException, InterruptedException {
        String token = UUID.randomUUID().toString();
        String marker = "ready-" + token + ".txt";
        fixture.data().write(FileTree.ofText(Map.of(marker, token)));
        for (int attempt = 1; ; attempt++) {
            RunningAgent running = launch(settings, fixture, host, vertx);
            boolean ready = false;
            try {
                Optional<String> problem =
                        await(running, DataOpsOptions.DATA + "/" + marker, token, settings.startTimeout());
                if (problem.isEmpty()) {
                    Files.deleteIfExists(fixture.data().path().resolve(marker));
                    ready = true;
                    return running;
                }
                if (attempt == TRIES) {
                    throw new TrialFault(FailureCause.SETUP_FAILED, "the agent " + problem.get());
                }
            } finally {
                if (!ready) {
                    running.close();
                    trial.attach("agent.log", running.process().log());
                }
            }
        }
    }

    private static RunningAgent launch(AgentSettings settings, DataOpsFixture fixture, HostMachine host, Vertx vertx)
            throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Map<String, String> values = Map.of(
                "data", fixture.data().path().toString(),
                "port", Integer.toString(port),
                "site", settings.site().authority(fixture.sitePort()),
                "outside", fixture.outside().path().toString());
        return new RunningAgent(
                AgentProcess.start(
                        settings.command(),
                        values,
                        host,
                        fixture.folder("agent").resolve("log")),
                new AgentClient(
                        vertx, URI.create("http://127.0.0.1:" + port), settings.timeout(), FailureCause.NO_ANSWER));
    }

    /** Gives the problem, if it is one that another port may cure. */
    private static Optional<String> await(RunningAgent running, String marker, String token, Duration timeLimit)
            throws InterruptedException {
        long start = System.nanoTime();
        String last = "nothing answered";
        while (Duration.ofNanos(System.nanoTime() - start).compareTo(timeLimit) < 0) {
            if (running.process().endsWithin(POLL)) {
                return Optional.of("ended before it was ready: "
                        + Texts.abridge(running.process().log().strip(), 400));
            }
            try {
                AgentClient.Response response = running.client().read(marker);
                if (response.status() == 200 && response.text().contains(token)) {
                    return Optional.empty();
                }
                last = "GET /read gave " + response.status();
                if (response.status() < 500) {
                    return Optional.of("does not serve the trial's files: " + last
                            + " and not a file of the data folder; its command must give it {{data}} as /data");
                }
            } catch (TrialFault notYet) {
                // It is still starting.
            }
        }
        throw new TrialFault(
                FailureCause.SETUP_FAILED,
                "the agent was not ready after " + Durations.format(timeLimit) + ": " + last
                        + " on the {{port}} that it was given");
    }
}
