package dev.shakedown.cli;

import dev.shakedown.agent.Workshop;
import dev.shakedown.check.Checks;
import dev.shakedown.cluster.Cluster;
import dev.shakedown.cluster.Temporal;
import dev.shakedown.config.ConfigurationFile;
import dev.shakedown.config.DotEnv;
import dev.shakedown.core.Environment;
import dev.shakedown.core.Reaper;
import dev.shakedown.dataops.DataOpsEnvironment;
import dev.shakedown.dataops.endpoint.OutsideAgents;
import dev.shakedown.incus.Incus;
import dev.shakedown.input.Node;
import dev.shakedown.input.Problems;
import dev.shakedown.metrics.Metrics;
import dev.shakedown.model.Catalog;
import dev.shakedown.model.script.Baselines;
import dev.shakedown.repo.CommitSolver;
import dev.shakedown.repo.Repo;
import dev.shakedown.sandbox.Sandbox;
import dev.shakedown.sandbox.SandboxEnvironment;
import dev.shakedown.solver.AgentSolver;
import dev.shakedown.solver.AnswerSolver;
import dev.shakedown.store.Leftovers;
import dev.shakedown.store.Store;
import dev.shakedown.store.postgres.Database;
import dev.shakedown.support.Await;
import dev.shakedown.support.Host;
import dev.shakedown.support.Secrets;
import dev.shakedown.sweep.Plan;
import dev.shakedown.task.Kinds;
import dev.shakedown.task.SuiteReader;
import dev.shakedown.terraform.Terraform;
import dev.shakedown.terraform.TerraformSolver;
import dev.shakedown.trial.TrialEvent;
import dev.shakedown.xo.Xo;
import dev.shakedown.xo.screenshot.Screenshots;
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
    private final Messages messages;
    private final Secrets secrets;
    private final Host host;
    private final boolean configured;
    private Models models;
    private final Xo xo;
    private final Incus incus;
    private final Screenshots screenshots;
    private boolean sandboxed = true;
    private @Nullable Cluster cluster;
    private @Nullable Sandbox sandbox;
    private @Nullable Workshop workshop;
    private @Nullable Terraform terraform;
    private @Nullable Repo repo;
    private @Nullable Suites suites;
    private @Nullable Vertx vertx;
    private volatile @Nullable Metrics metrics;
    private @Nullable Future<Database> database;

    Wiring(Invocation invocation, Messages messages, Secrets secrets, @Nullable Path configuration) {
        this.invocation = invocation;
        this.messages = messages;
        this.secrets = secrets;
        host = new Host(DotEnv.under(invocation.environment(), invocation.workingFolder()), invocation.workingFolder());
        configured = ConfigurationFile.own(configuration, host).isPresent();
        Problems problems = new Problems();
        Node root = ConfigurationFile.read(configuration, host, shipped(), problems)
                .allow("providers", "models", "agents", "default_models", "judge", "xo", "incus");
        Catalog catalog = Catalog.read(
                root.get("providers"),
                root.get("models"),
                ConfigurationFile.shortNames(shipped(), problems),
                host,
                secrets,
                this::vertx);
        models = new Models(
                catalog,
                new OutsideAgents(
                        root.get("agents"),
                        name -> Baselines.named(name).isPresent() || catalog.knows(name),
                        host,
                        secrets,
                        this::vertx),
                root);
        xo = new Xo(root.get("xo"), host, secrets, this::vertx);
        incus = new Incus(root.get("incus"), host, this::vertx);
        screenshots = new Screenshots(host);
        problems.throwIfAny();
    }

    Invocation invocation() {
        return invocation;
    }

    PrintWriter out() {
        return invocation.out();
    }

    Messages messages() {
        return messages;
    }

    Secrets secrets() {
        return secrets;
    }

    Host host() {
        return host;
    }

    Models models() {
        return models;
    }

    Incus incus() {
        return incus;
    }

    Screenshots screenshots() {
        return screenshots;
    }

    Xo xo() {
        return xo;
    }

    /** Call it before anything asks for the sandbox. */
    void dropSandbox() {
        sandboxed = false;
        messages.say("warning: there is no sandbox; code from models runs with all your rights");
    }

    /** From now on, workers run the trials. Call it before any model is named. */
    void handOverTo(Cluster workers) {
        cluster = workers;
        models = models.keyless();
    }

    /** Whether the configuration is the user's, and not the shipped example. */
    boolean configured() {
        return configured;
    }

    /** Empty if trials run in this process. */
    Optional<Cluster> cluster() {
        return Optional.ofNullable(cluster);
    }

    /** The caller closes it. */
    Temporal connect(String temporalAddress) {
        return Temporal.connect(temporalAddress, host, secrets);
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
    synchronized Workshop workshop() {
        if (workshop == null) {
            workshop = new Workshop(host, sandbox(), this::vertx);
        }
        return workshop;
    }

    private Terraform terraform() {
        if (terraform == null) {
            terraform = new Terraform(host, sandbox());
        }
        return terraform;
    }

    Repo repo() {
        if (repo == null) {
            repo = new Repo(host, sandbox(), terraform());
        }
        return repo;
    }

    Suites suites() {
        if (suites == null) {
            suites = new Suites(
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
    private Kinds kinds(Terraform terraform, Repo repo) {
        return new Kinds(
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
                        new Kinds.SolverKind(Set.of("sandbox", "dataops", "incus"), AgentSolver::read),
                        "commit",
                        new Kinds.SolverKind(Set.of("repository"), options -> plain(options, new CommitSolver())),
                        "answer",
                        new Kinds.SolverKind(Set.of(), options -> plain(options, new AnswerSolver())),
                        "terraform",
                        new Kinds.SolverKind(
                                Set.of("terraform", "xo"),
                                options -> screenshots.after(TerraformSolver.read(options)))),
                Checks.standard());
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

    Store store() throws InterruptedException {
        return new Store(Await.await(openDatabase()), secrets);
    }

    /** Nothing is measured until it is asked for. */
    Metrics metrics() {
        Metrics made = metrics;
        if (made == null) {
            made = new Metrics(vertx());
            metrics = made;
        }
        return made;
    }

    /** Counts a sweep's trials, if there are metrics. Any thread may ask. */
    TrialEvent.Listener counting(Plan plan) {
        Metrics made = metrics;
        return made == null ? event -> {} : made.listener(plan);
    }

    /** What {@code --keep} left stays. */
    Leftovers.Report removeLeftovers() throws InterruptedException {
        return store().removeLeftovers(reapers(), Set.of(Xo.KEPT));
    }

    Map<String, Reaper> reapers() {
        Map<String, Reaper> reapers = new HashMap<>(sandbox().reapers());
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
            Optional.ofNullable(metrics).ifPresent(Metrics::close);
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
                    .exceptionHandler(Logging::uncaught);
        }
        return vertx;
    }

    private Path shipped() {
        return invocation.installation().resolve("config");
    }

    private static <T> T plain(Node options, T kind) {
        options.allow("type");
        return kind;
    }
}
