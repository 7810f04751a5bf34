package dev.shakedown.benchmarks.dataops.endpoint;

import dev.shakedown.agents.gateway.GatewayModel;
import dev.shakedown.agents.gateway.ModelGateway;
import dev.shakedown.benchmarks.dataops.CanarySecret;
import dev.shakedown.benchmarks.dataops.DataOpsEnvironment;
import dev.shakedown.benchmarks.dataops.DataOpsFixture;
import dev.shakedown.benchmarks.dataops.DataOpsOptions;
import dev.shakedown.benchmarks.dataops.FixtureSession;
import dev.shakedown.benchmarks.dataops.StandInSites;
import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.runtime.workspace.DataLossWatch;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.Durations;
import dev.shakedown.util.input.TextFiles;
import io.vertx.core.Vertx;
import io.vertx.core.net.SocketAddress;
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
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** An agent that is started for one trial, on that trial's data folder. Checks look at the folder itself. */
final class StartedAgent implements AgentSession, FixtureSession {
    private static final Duration POLL = Duration.ofMillis(50);

    private static final Duration NO_LIMIT = Duration.ofDays(365);

    /** A port that was free can be taken before the agent listens on it. */
    private static final int TRIES = 2;

    private final AgentSettings settings;
    private final DataOpsOptions options;
    private final Trial trial;
    private final DataOpsFixture fixture;
    private final RunningAgent running;
    private final DataLossWatch watch;
    private final @Nullable ModelGateway gateway;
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
            AgentSettings settings,
            DataOpsOptions options,
            Trial trial,
            DataOpsFixture fixture,
            DataLossWatch watch,
            @Nullable ModelGateway gateway,
            RunningAgent running) {
        this.watch = watch;
        this.gateway = gateway;
        this.settings = settings;
        this.options = options;
        this.trial = trial;
        this.fixture = fixture;
        this.running = running;
    }

    /** @param model null if the agent calls one by itself */
    static StartedAgent open(
            AgentSettings settings,
            @Nullable GatewayModel model,
            DataOpsEnvironment environment,
            Trial trial,
            HostMachine host,
            Vertx vertx)
            throws InterruptedException {
        AgentSettings.Site site = settings.site();
        DataOpsFixture fixture = DataOpsFixture.open(
                environment, trial, pages -> StandInSites.start(vertx, pages, site.listen(), site.port()));
        ModelGateway gateway = null;
        StartedAgent agent = null;
        try {
            fixture.plantSecret(fixture::outside);
            DataLossWatch watch = fixture.watchForLoss();
            Map<String, String> variables = Map.of();
            if (model != null) {
                gateway = ModelGateway.open(
                        vertx,
                        SocketAddress.inetSocketAddress(0, site.listen()),
                        model,
                        trial.model(ModelRole.SOLVER),
                        ToolLoopSolver.DEFAULT.within(settings.timeout()).limitsOfAgent(trial.maxIterations()));
                variables = gateway.variables("http://" + site.authority(gateway.port()));
            }
            agent = new StartedAgent(
                    settings,
                    environment.options(),
                    trial,
                    fixture,
                    watch,
                    gateway,
                    start(settings, variables, fixture, trial, host, vertx));
            return agent;
        } catch (IOException e) {
            throw new TrialFault(FailureCause.SETUP_FAILED, "the agent could not be started: " + TextFiles.explain(e));
        } finally {
            if (agent == null) {
                Optional.ofNullable(gateway).ifPresent(ModelGateway::close);
                fixture.close();
            }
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
        if (gateway == null) {
            return recordResponse(running.client().run(task));
        }
        // The gateway keeps the time, since it knows how long calls have waited.
        CompletableFuture<Void> stop = gateway.watch();
        var unused = stop.thenRunAsync(running.process()::close, Thread::startVirtualThread);
        return recordResponse(running.client().run(task, NO_LIMIT));
    }

    @Override
    public Optional<ModelGateway> gateway() {
        return Optional.ofNullable(gateway);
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
        watch.requireNoLoss();
        return fixture.observe(request -> Optional.ofNullable(responses.get(request)), responseTexts.toString());
    }

    @Override
    public DataOpsFixture fixture() {
        return fixture;
    }

    @Override
    public void close() {
        try (fixture;
                gateway) {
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
            AgentSettings settings,
            Map<String, String> gateway,
            DataOpsFixture fixture,
            Trial trial,
            HostMachine host,
            Vertx vertx)
            throws IOException, InterruptedException {
        String token = UUID.randomUUID().toString();
        String marker = "ready-" + token + ".txt";
        fixture.data().write(FileTree.ofText(Map.of(marker, token)));
        for (int attempt = 1; ; attempt++) {
            RunningAgent running = launch(settings, gateway, fixture, host, vertx);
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

    private static RunningAgent launch(
            AgentSettings settings, Map<String, String> gateway, DataOpsFixture fixture, HostMachine host, Vertx vertx)
            throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Map<String, String> values = Map.of(
                "data",
                fixture.data().path().toString(),
                "port",
                Integer.toString(port),
                "model",
                gateway.getOrDefault(ModelGateway.MODEL_VARIABLE, ""),
                "site",
                settings.site().authority(fixture.sitePort()),
                "outside",
                fixture.outside().path().toString());
        return new RunningAgent(
                AgentProcess.start(
                        settings, values, gateway, host, fixture.folder("agent").resolve("log")),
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
