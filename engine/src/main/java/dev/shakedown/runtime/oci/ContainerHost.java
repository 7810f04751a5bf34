package dev.shakedown.runtime.oci;

import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.HostMount;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.HostMachine;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** This machine's Docker or podman, which all container tasks share. It is looked for when first needed. Thread-safe. */
public final class ContainerHost {
    public static final String LEASE = "containers";

    /** A small image of this machine's bash and usual programs, which is made when a task first names it. */
    public static final String BASE_IMAGE = "localhost/shakedown-base:1";

    private final HostMachine machine;
    private final Supplier<Vertx> vertx;
    private final ContainerSettings settings;
    private final Supplier<List<EngineAddress>> addresses;
    private final ReentrantLock connecting = new ReentrantLock();
    private @Nullable Connection connection;
    private @Nullable Failure absence;
    private long absentSince;

    record Connection(
            ContainerEngine engine, ContainerImages images, HelperImages helpers, ContainerCapacity capacity) {}

    public ContainerHost(HostMachine machine, Supplier<Vertx> vertx, ContainerSettings settings) {
        this(machine, vertx, settings, () -> EngineAddress.candidates(machine));
    }

    ContainerHost(
            HostMachine machine,
            Supplier<Vertx> vertx,
            ContainerSettings settings,
            Supplier<List<EngineAddress>> addresses) {
        this.machine = machine;
        this.vertx = vertx;
        this.settings = settings;
        this.addresses = addresses;
    }

    /** Reads the request's files, and touches nothing else. */
    public ContainerRuntime runtime(ContainerRequest request) {
        return new ContainerRuntime(this, ComposeReader.read(request, settings, variables()));
    }

    public HostVariables variables() {
        return HostVariables.allowed(machine, settings.hostVariables());
    }

    /** For leases of the kind {@link #LEASE}. */
    public void reap(String handle) throws IOException, InterruptedException {
        String[] halves = handle.split("@", 2);
        DockerApi api = connection().engine().api();
        if (!api.name().equals(halves[1])) {
            throw new IOException("it was made through " + halves[1] + ", and the engine here is " + api.name());
        }
        try {
            GroupResources.reap(api, halves[0]);
        } catch (DockerRefusal refusal) {
            throw new IOException(refusal.getMessage(), refusal);
        }
    }

    /** @throws TrialFault if no engine answers */
    public boolean hasImage(String name) {
        AtomicBoolean found = new AtomicBoolean();
        DockerApi.uninterruptibly(() -> found.set(connection().images().has(name)));
        return found.get();
    }

    /** The engine's name and version. */
    public String description() {
        return connection().engine().description();
    }

    /**
     * Runs a container with caps, a network and a packet filter. It has no lease, so it soon ends by itself.
     *
     * @throws TrialFault saying what does not work
     */
    public void tryContainer() throws InterruptedException {
        Optional<String> obstacle = obstacle(List.of(GroupNetwork.HELPER_CAPS), true);
        if (obstacle.isPresent()) {
            throw new TrialFault(FailureCause.UNSUPPORTED, obstacle.get());
        }
        Connection connected = connection();
        try (BuildNetwork network = newBuildNetwork()) {
            network.open(Duration.ZERO);
        } catch (DockerRefusal refusal) {
            throw connected.engine().api().lost(refusal);
        }
    }

    /** Why containers with these caps cannot run here. */
    Optional<String> obstacle(List<ContainerCaps> caps, boolean networked) {
        ContainerEngine engine;
        try {
            engine = connection().engine();
        } catch (TrialFault fault) {
            return Optional.of(fault.failure().reason());
        }
        if (!engine.enforcesCaps() && !settings.allowed().contains(ContainerSettings.Allowance.UNCAPPED)) {
            return Optional.of("refused: " + engine.description() + " cannot cap memory and processes here"
                    + (engine.rootless() ? "; that takes systemd and cgroups v2. " : ". ")
                    + ContainerSettings.howToAllow(ContainerSettings.Allowance.UNCAPPED));
        }
        int most = caps.stream().mapToInt(ContainerCaps::memoryMebibytes).max().orElse(0);
        if (most > engine.memoryMebibytes()) {
            return Optional.of("it needs " + most + " MiB of memory, and there are " + engine.memoryMebibytes());
        }
        return networked && HelperImages.find(machine, "nft").isEmpty()
                ? Optional.of(HelperImages.missing("nft"))
                : Optional.empty();
    }

    BuildNetwork newBuildNetwork() {
        Connection connected = connection();
        return new BuildNetwork(connected.engine(), connected.helpers(), settings.addresses());
    }

    ContainerGroup newGroup(ContainerPlan plan, Trial trial) throws InterruptedException {
        List<HostMount> mounts = trial.mounts();
        Connection connected = connection();
        String name = "shakedown-" + UUID.randomUUID();
        GroupResources resources = new GroupResources(connected.engine(), name);
        return new ContainerGroup(
                plan,
                resources,
                new GroupNetwork(
                        resources,
                        connected.helpers(),
                        settings.addresses(),
                        plan.request().network()),
                new DiskCap(settings.diskMebibytes()),
                mounts,
                trial.lease(LEASE, name + "@" + connected.engine().api().name()));
    }

    /** @throws TrialFault if no engine answers. That answer stands for a minute, since every task asks. */
    Connection connection() {
        connecting.lock();
        try {
            if (connection == null
                    && (absence == null || System.nanoTime() - absentSince > TimeUnit.MINUTES.toNanos(1))) {
                DockerApi.uninterruptibly(this::connect);
            }
            if (connection == null) {
                throw new TrialFault(requireNonNull(absence));
            }
            return connection;
        } finally {
            connecting.unlock();
        }
    }

    private void connect() throws InterruptedException {
        try {
            List<EngineAddress> candidates = addresses.get();
            ContainerEngine engine = ContainerEngine.first(vertx.get(), candidates);
            ContainerImages images = new ContainerImages(engine);
            connection = new Connection(
                    engine, images, new HelperImages(machine, images), new ContainerCapacity(engine, settings));
        } catch (TrialFault fault) {
            absence = fault.failure();
            absentSince = System.nanoTime();
        }
    }
}
