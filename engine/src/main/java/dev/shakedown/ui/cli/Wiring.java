package dev.shakedown.ui.cli;

import dev.shakedown.benchmarks.dataops.DataOpsEnvironment;
import dev.shakedown.benchmarks.dataops.endpoint.OutsideAgents;
import dev.shakedown.benchmarks.incus.IncusBenchmark;
import dev.shakedown.benchmarks.repo.CommitSolver;
import dev.shakedown.benchmarks.repo.RepositoryBenchmark;
import dev.shakedown.benchmarks.shell.SandboxEnvironment;
import dev.shakedown.benchmarks.terraform.TerraformSolver;
import dev.shakedown.benchmarks.terraform.TerraformTool;
import dev.shakedown.benchmarks.xo.XoBenchmark;
import dev.shakedown.benchmarks.xo.screenshot.XoScreenshots;
import dev.shakedown.engine.check.CheckReader;
import dev.shakedown.engine.distributed.TemporalConnection;
import dev.shakedown.engine.distributed.WorkerCluster;
import dev.shakedown.engine.metrics.ProcessMetrics;
import dev.shakedown.engine.model.ModelRegistry;
import dev.shakedown.engine.model.script.ScriptedModels;
import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.engine.store.OrphanReaper;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.suite.SuiteReader;
import dev.shakedown.engine.suite.TaskKinds;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.workspace.DataWorkspaces;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.util.Await;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.config.ConfigurationFile;
import dev.shakedown.util.config.DotEnv;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Makes the parts that a command asks for, each once, and closes them. Used from the command's own thread. */
final class Wiring implements AutoCloseable {
    private final Invocation invocation;
    private final StandardError messages;
    private final Secrets secrets;
    private final HostMachine host;
    private final boolean configured;
    private Contestants models;
    private final XoBenchmark xo;
    private final IncusBenchmark incus;
    private final XoScreenshots screenshots;
    private boolean sandboxed = true;
    private @Nullable WorkerCluster cluster;
    private @Nullable Sandbox sandbox;
    private @Nullable DataWorkspaces workspaces;
    private @Nullable TerraformTool terraform;
    private @Nullable RepositoryBenchmark repo;
    private @Nullable SuiteFinder suites;
    private @Nullable Vertx vertx;
    private volatile @Nullable ProcessMetrics metrics;
    private @Nullable Future<Database> database;

    Wiring(Invocation invocation, StandardError messages, Secrets secrets, @Nullable Path configuration) {
        this.invocation = invocation;
        this.messages = messages;
        this.secrets = secrets;
        host = new HostMachine(
                DotEnv.under(invocation.environment(), invocation.workingFolder()), invocation.workingFolder());
        configured = ConfigurationFile.own(configuration, host).isPresent();
        InputProblems problems = new InputProblems();
        InputNode root = ConfigurationFile.read(configuration, host, shipped(), problems)
                .allow("providers", "models", "agents", "default_models", "judge", "xo", "incus");
        ModelRegistry catalog = ModelRegistry.read(
                root.get("providers"),
                root.get("models"),
                ConfigurationFile.shortNames(shipped(), problems),
                host,
                secrets,
                this::vertx);
        models = new Contestants(
                catalog,
                new OutsideAgents(
                        root.get("agents"),
                        name -> ScriptedModels.named(name).isPresent() || catalog.knows(name),
                        host,
                        secrets,
                        this::vertx),
                root);
        xo = new XoBenchmark(root.get("xo"), host, secrets, this::vertx);
        incus = new IncusBenchmark(root.get("incus"), host, this::vertx);
        screenshots = new XoScreenshots(host);
        problems.throwIfAny();
    }

    Invocation invocation() {
        return invocation;
    }

    PrintWriter out() {
        return invocation.out();
    }

    StandardError messages() {
        return messages;
    }

    Secrets secrets() {
        return secrets;
    }

    HostMachine host() {
        return host;
    }

    Contestants models() {
        return models;
    }

    IncusBenchmark incus() {
        return incus;
    }

    XoScreenshots screenshots() {
        return screenshots;
    }

    XoBenchmark xo() {
        return xo;
    }

    /** Call it before anything asks for the sandbox. */
    void dropSandbox() {
        sandboxed = false;
        messages.say("warning: there is no sandbox; code from models runs with all your rights");
    }

    /** From now on, workers run the trials. Call it before any model is named. */
    void handOverTo(WorkerCluster workers) {
        cluster = workers;
        models = models.keyless();
    }

    /** Whether the configuration is the user's, and not the shipped example. */
    boolean configured() {
        return configured;
    }

    /** Empty if trials run in this process. */
    Optional<WorkerCluster> cluster() {
        return Optional.ofNullable(cluster);
    }

    /** The caller closes it. */
    TemporalConnection connect(String temporalAddress) {
        return TemporalConnection.connect(temporalAddress, host, secrets);
    }

    Set<String> environmentKinds() {
        return new TreeSet<>(kinds(terraform(), repo()).environments().keySet());
    }

    /** Keeps the shipped suites' answers from trials, whichever suites this process reads. */
    void hideShippedSuites() {
        sandbox().hide(shipped().resolve("suites"));
    }

    boolean sandboxed() {
        return sandboxed;
    }

    Sandbox sandbox() {
        if (sandbox == null) {
            sandbox = new Sandbox(host, !sandboxed);
        }
        return sandbox;
    }

    /** The service reads suites on several threads, and they ask for it. */
    synchronized DataWorkspaces workshop() {
        if (workspaces == null) {
            workspaces = new DataWorkspaces(host, sandbox(), this::vertx);
        }
        return workspaces;
    }

    private TerraformTool terraform() {
        if (terraform == null) {
            terraform = new TerraformTool(host, sandbox());
        }
        return terraform;
    }

    RepositoryBenchmark repo() {
        if (repo == null) {
            repo = new RepositoryBenchmark(host, sandbox(), terraform());
        }
        return repo;
    }

    SuiteFinder suites() {
        if (suites == null) {
            suites = new SuiteFinder(
                    host,
                    shipped().resolve("suites"),
                    new SuiteReader(kinds(terraform(), repo())),
                    repo(),
                    sandbox()::hide,
                    warning -> messages().say("warning: " + warning));
        }
        return suites;
    }

    Path templates() {
        return shipped().resolve("templates");
    }

    /** Every kind of benchmark. */
    private TaskKinds kinds(TerraformTool terraform, RepositoryBenchmark repo) {
        return new TaskKinds(
                Map.of(
                        "none",
                        options -> plain(options, Environment.NONE),
                        "sandbox",
                        options -> SandboxEnvironment.read(options, sandbox()),
                        "dataops",
                        options -> DataOpsEnvironment.read(options, sandbox(), workshop(), this::vertx),
                        "repository",
                        repo::environment,
                        "incus",
                        incus::environment,
                        "xo",
                        options -> xo.environment(terraform, options),
                        "terraform",
                        terraform::environment),
                Map.of(
                        "agent",
                        new TaskKinds.SolverKind(Set.of("sandbox", "dataops", "incus"), ToolLoopSolver::read),
                        "commit",
                        new TaskKinds.SolverKind(Set.of("repository"), options -> plain(options, new CommitSolver())),
                        "answer",
                        new TaskKinds.SolverKind(Set.of(), options -> plain(options, new AnswerSolver())),
                        "terraform",
                        new TaskKinds.SolverKind(
                                Set.of("terraform", "xo"),
                                options -> screenshots.after(TerraformSolver.read(options)))),
                CheckReader.standard());
    }

    /** Starts to open the database, which takes about as long as reading a suite. A failure waits for {@link #store}. */
    Future<Database> openDatabase() {
        if (database == null) {
            Promise<Database> opened = Promise.promise();
            Thread.ofPlatform().name("open-database").daemon().start(() -> {
                try {
                    opened.complete(Database.open(vertx(), host, secrets));
                } catch (InterruptedException | RuntimeException | Error e) {
                    opened.fail(e);
                }
            });
            database = opened.future();
        }
        return database;
    }

    SweepStore store() throws InterruptedException {
        return new SweepStore(Await.await(openDatabase()), secrets);
    }

    /** Nothing is measured until it is asked for. */
    ProcessMetrics metrics() {
        ProcessMetrics made = metrics;
        if (made == null) {
            made = new ProcessMetrics(vertx());
            metrics = made;
        }
        return made;
    }

    /** Counts a sweep's trials, if there are metrics. Any thread may ask. */
    TrialEvent.Listener counting(SweepPlan plan) {
        ProcessMetrics made = metrics;
        return made == null ? event -> {} : made.listener(plan);
    }

    /** What {@code --keep} left stays. */
    OrphanReaper.Report removeLeftovers() throws InterruptedException {
        return store().removeLeftovers(reapers(), Set.of(XoBenchmark.KEPT));
    }

    Map<String, ResourceReaper> reapers() {
        Map<String, ResourceReaper> reapers = new HashMap<>(sandbox().reapers());
        reapers.putAll(xo.reapers());
        reapers.putAll(incus.reapers());
        return reapers;
    }

    @Override
    public void close() {
        try (Database closedLast = database == null ? null : Await.awaitUninterruptibly(database.otherwiseEmpty())) {
            models.close();
            if (cluster != null) {
                cluster.temporal().close();
            }
        } finally {
            Optional.ofNullable(metrics).ifPresent(ProcessMetrics::close);
            if (vertx != null) {
                Await.awaitUninterruptibly(vertx.close());
            }
        }
    }

    /** Trials ask for it too, through their providers. */
    synchronized Vertx vertx() {
        if (vertx == null) {
            vertx = Vertx.vertx(new VertxOptions()
                            .setFileSystemOptions(new FileSystemOptions()
                                    .setClassPathResolvingEnabled(false)
                                    .setFileCachingEnabled(false)))
                    .exceptionHandler(LogConfigurator::uncaught);
        }
        return vertx;
    }

    private Path shipped() {
        return invocation.installation().resolve("config");
    }

    private static <T> T plain(InputNode options, T kind) {
        options.allow("type");
        return kind;
    }
}
