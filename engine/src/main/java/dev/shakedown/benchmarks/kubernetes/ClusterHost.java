package dev.shakedown.benchmarks.kubernetes;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.HostMemory;
import dev.shakedown.util.input.InputNode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** This machine as a place for clusters: what it can run, and how many at once. Thread-safe. */
final class ClusterHost {
    private static final int CONTROL_PLANE_MEBIBYTES = 500;
    private static final int WITH_NODE_MEBIBYTES = 900;
    /** A cluster mostly waits, but one that is starved of processor time misses its probes. */
    private static final int CLUSTERS_FOR_EACH_CORE = 2;

    private static final String INSTALL = "is not installed. Run scripts/setup --kubernetes";

    private final HostMachine machine;
    private final Sandbox sandbox;
    private final ResourcePool clusters;
    private final ReentrantLock lock = new ReentrantLock();
    private @Nullable ResourcePool memory;
    /** Why the trial of a node failed, or "" if it worked. */
    private @Nullable String nodeProblem;

    ClusterHost(HostMachine machine, Sandbox sandbox, InputNode settings) {
        this.machine = machine;
        this.sandbox = sandbox;
        if (settings.isPresent()) {
            settings.allow("clusters");
        }
        clusters = new ResourcePool(
                "clusters",
                settings.get("clusters")
                        .integer(1, 1_000)
                        .orElse(CLUSTERS_FOR_EACH_CORE * Runtime.getRuntime().availableProcessors()));
    }

    ClusterFiles files() {
        return new ClusterFiles(machine.tools().resolve("kubernetes").toAbsolutePath());
    }

    Sandbox sandbox() {
        return sandbox;
    }

    /** Why such a cluster cannot run here. */
    Optional<String> obstacle(boolean withNode) {
        if (sandbox.isOff()) {
            return Optional.of("a cluster needs the sandbox, which keeps it from this machine's network");
        }
        if (!files().hasControlPlane()) {
            return Optional.of("Kubernetes " + INSTALL);
        }
        if (!withNode) {
            return Optional.empty();
        }
        if (!machine.isRoot()) {
            return Optional.of("only root can make the container of a node, which pods need");
        }
        return files().hasNode() ? tryNode() : Optional.of("the node " + INSTALL + " as root");
    }

    /** A trial that is larger than what is free runs alone. */
    List<ResourcePool.Claim> claims(boolean withNode) {
        lock.lock();
        try {
            if (memory == null) {
                memory = new ResourcePool("cluster memory (MiB)", Math.max(1, HostMemory.freeMebibytes() / 10 * 9));
            }
            long wanted = withNode ? WITH_NODE_MEBIBYTES : CONTROL_PLANE_MEBIBYTES;
            return List.of(
                    new ResourcePool.Claim(clusters, 1),
                    new ResourcePool.Claim(
                            memory, Math.min(wanted, memory.load().size())));
        } finally {
            lock.unlock();
        }
    }

    private Optional<String> tryNode() {
        lock.lock();
        try {
            if (nodeProblem == null) {
                nodeProblem = NodeContainer.probe(files()).orElse("");
            }
            return nodeProblem.isEmpty()
                    ? Optional.empty()
                    : Optional.of("this machine cannot run a node in a container: " + nodeProblem);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } finally {
            lock.unlock();
        }
    }
}
