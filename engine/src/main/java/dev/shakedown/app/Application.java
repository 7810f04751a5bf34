package dev.shakedown.app;

import dev.shakedown.engine.distributed.TemporalConnection;
import dev.shakedown.engine.distributed.WorkerCluster;
import dev.shakedown.engine.metrics.ProcessMetrics;
import dev.shakedown.engine.model.ModelRegistry;
import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginContext;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.util.Await;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.config.ConfigurationFile;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The composition root: it puts the parts together for one command, and closes them. No part is given the root itself.
 * Whatever takes time to make is made when it is first asked for.
 */
public final class Application implements AutoCloseable {
    private final HostMachine host;
    private final TrialSettings settings;
    private final Consumer<String> say;
    private final Lazy<Vertx> vertx = new Lazy<>(Application::newVertx);
    private final Lazy<ProcessMetrics> metrics = new Lazy<>(() -> new ProcessMetrics(vertx.get()));
    private final Sandbox sandbox;
    private final Plugins plugins;
    private final Contestants contestants;
    private final LazyStore store;
    private final SweepArchives archives;
    private final Lazy<SuiteFinder> suites;
    private final @Nullable Lazy<WorkerCluster> cluster;

    /**
     * @param configuration the file that the user named, if any
     * @param say takes lines for the user, from any thread
     * @throws UserError with every problem in the configuration
     */
    public Application(
            Installation installation,
            HostMachine host,
            Secrets secrets,
            @Nullable Path configuration,
            TrialSettings settings,
            Consumer<String> say) {
        this.host = host;
        this.settings = settings;
        this.say = say;
        Path shipped = installation.shipped();
        InputProblems problems = new InputProblems();
        InputNode root = ConfigurationFile.read(configuration, host, shipped, problems);
        sandbox = new Sandbox(host, !settings.sandboxed());
        plugins = new Plugins(installation
                .plugins()
                .apply(new PluginContext(host, secrets, vertx, sandbox, root, settings.flags(), settings.simulated())));
        root.allow(Stream.concat(
                        Stream.of("providers", "models", "variants", "default_models", "judge"),
                        plugins.all(Plugin::configurationSections).stream())
                .toArray(String[]::new));
        ModelRegistry models = ModelRegistry.read(
                root.get("providers"),
                root.get("models"),
                root.get("variants"),
                ConfigurationFile.shortNames(shipped, problems),
                host,
                secrets,
                vertx);
        TrialSettings.Workers workers = settings.workers();
        contestants = new Contestants(
                workers == null ? models : models.keyless(),
                plugins,
                root,
                ConfigurationFile.own(configuration, host).isPresent());
        problems.throwIfAny();

        store = new LazyStore(host, secrets, vertx);
        archives = new SweepArchives(store, host, secrets, models.writtenSecrets());
        suites = new Lazy<>(() -> new SuiteFinder(host, shipped.resolve("suites"), plugins, sandbox::hide, say));
        cluster = workers == null
                ? null
                : new Lazy<>(() -> new WorkerCluster(
                        TemporalConnection.connect(workers.temporalAddress(), host, secrets),
                        Installation.version(),
                        workers.heartbeat()));
        if (!settings.sandboxed()) {
            say.accept("warning: there is no sandbox; code from models runs with all your rights");
        }
        plugins.all(Plugin::warnings).forEach(warning -> say.accept("warning: " + warning));
    }

    public Plugins plugins() {
        return plugins;
    }

    public Contestants contestants() {
        return contestants;
    }

    public LazyStore store() {
        return store;
    }

    public SweepArchives archives() {
        return archives;
    }

    public SuiteFinder suites() {
        return suites.get();
    }

    public Supplier<Vertx> vertx() {
        return vertx;
    }

    public Supplier<ProcessMetrics> metrics() {
        return metrics;
    }

    public Doctor doctor() {
        return new Doctor(host, plugins.list());
    }

    public LeftoverCleaner cleaner() {
        Map<String, ResourceReaper> own = new HashMap<>(sandbox.reapers());
        own.putAll(TryService.REAPERS);
        return new LeftoverCleaner(
                store, plugins.merged(own, Plugin::reapers), Set.copyOf(plugins.all(Plugin::keptLeases)), say);
    }

    /** @throws UserError if workers are to run the trials, and Temporal cannot be used */
    public SweepService sweeps() {
        return new SweepService(
                store,
                suites(),
                contestants,
                tools(),
                cleaner(),
                cluster == null ? null : cluster.get(),
                this::listener,
                say);
    }

    public ValidationJournal validationJournal() {
        return new ValidationJournal(store, cleaner());
    }

    public TryService tries() {
        return new TryService(store, contestants, tools(), cleaner(), say);
    }

    /** @param references suites to offer beside the shipped ones */
    public ServedSweeps served(List<String> references) throws InterruptedException {
        store.openAhead();
        OfferedSuites offered = new OfferedSuites(suites(), references);
        return new ServedSweeps(say, store.get(), sweeps(), contestants, offered);
    }

    /** @param kinds of environment, which the worker is to host */
    public LocalWorkerContext workerContext(Set<String> kinds) {
        return new LocalWorkerContext(store, suites(), contestants, tools(), cleaner(), kinds, this::listener, say);
    }

    @Override
    public void close() {
        try (Database closedLast = store.opened()) {
            contestants.close();
            if (cluster != null) {
                cluster.ifMade().ifPresent(workers -> workers.temporal().close());
            }
        } finally {
            metrics.ifMade().ifPresent(ProcessMetrics::close);
            vertx.ifMade().ifPresent(started -> Await.awaitUninterruptibly(started.close()));
        }
    }

    private SweepTools tools() {
        return new SweepTools(plugins, settings);
    }

    private TrialEvent.Listener listener(SweepPlan plan) {
        return settings.measured() ? metrics.get().listener(plan) : event -> {};
    }

    private static Vertx newVertx() {
        return Vertx.vertx(new VertxOptions()
                        .setFileSystemOptions(new FileSystemOptions()
                                .setClassPathResolvingEnabled(false)
                                .setFileCachingEnabled(false)))
                .exceptionHandler(UncaughtFailures::log);
    }
}
