package dev.shakedown.runtime.oci;

import dev.shakedown.runtime.GuestRuntime;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Starts the containers of one task, for each of its trials. Thread-safe. */
public final class ContainerRuntime implements GuestRuntime {
    private final ContainerHost host;
    private final ContainerPlan plan;
    private final Map<String, ContainerImage> images = new ConcurrentHashMap<>();
    private volatile @Nullable Failure failedBuild;

    ContainerRuntime(ContainerHost host, ContainerPlan plan) {
        this.host = host;
        this.plan = plan;
    }

    /** Mistakes in the task's files, each with its place. Finding them needs no engine. */
    public List<String> problems() {
        return plan.problems();
    }

    /** The names of the services beside the guest. */
    public List<String> otherServices() {
        return plan.services().stream()
                .map(ContainerService::name)
                .filter(name -> !name.equals(ContainerService.MAIN))
                .toList();
    }

    /** What the task asks for and is refused, or what this machine lacks. */
    public Optional<String> skipReason() {
        return plan.obstacles().stream().findFirst().or(() -> host.obstacle(caps(), plan.isNetworked()));
    }

    /**
     * Builds or pulls the images. A failure is left for {@link #start} to throw, so that the other tasks still run.
     *
     * @return the engine's version, and each image's digest, by name
     */
    public Map<String, String> prepare() throws InterruptedException {
        Map<String, String> versions = new TreeMap<>();
        try {
            versions.put("container engine", host.connection().engine().description());
            obtainImages();
        } catch (TrialFault ignored) {
            // Each trial reports it.
        }
        images.forEach((name, image) -> versions.put("image " + name, image.digest()));
        return versions;
    }

    public List<ResourcePool.Claim> claims() {
        return host.connection().capacity().claims(caps());
    }

    @Override
    public ContainerGuest start(Trial trial) throws InterruptedException {
        obtainImages();
        return host.newGroup(plan, trial).start(images);
    }

    /** Every trial gets the image that the first one got, even if its name has since been given to another. */
    public void obtainImages() throws InterruptedException {
        if (!plan.problems().isEmpty()) {
            throw new TrialFault(FailureCause.BROKEN_FIXTURE, String.join("\n", plan.problems()));
        }
        Optional<String> obstacle = skipReason();
        if (obstacle.isPresent()) {
            throw new TrialFault(FailureCause.UNSUPPORTED, obstacle.get());
        }
        Failure failed = failedBuild;
        if (failed != null) {
            throw new TrialFault(failed);
        }
        for (ContainerService service : plan.services()) {
            if (!images.containsKey(service.image().name())) {
                images.putIfAbsent(service.image().name(), obtain(service.image()));
            }
        }
    }

    private ContainerImage obtain(ImageSource source) throws InterruptedException {
        try {
            host.connection().helpers().provideBaseFor(source);
            return host.connection().images().obtain(source, plan.request().buildLimit(), host::newBuildNetwork);
        } catch (TrialFault fault) {
            if (fault.failure().cause() == FailureCause.BROKEN_FIXTURE) {
                failedBuild = fault.failure();
            }
            throw fault;
        }
    }

    private List<ContainerCaps> caps() {
        return plan.services().stream().map(ContainerService::caps).toList();
    }
}
