package dev.shakedown.benchmarks.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A cluster's one node. {@code node_container.py} confines it, and clears it away once its input ends. */
final class NodeContainer implements AutoCloseable {
    static final String LEASE = "node";
    private static final Logger LOG = LoggerFactory.getLogger(NodeContainer.class);
    private static final String PREFIX = "shakedown-node-";
    private static final long MEMORY_CAP = 1536L << 20;
    private static final Duration TIME_LIMIT = Duration.ofMinutes(3);
    private static final String START = "node-start.sh";
    private static final String PROBE = """
            set -e
            ip link add type veth
            nft add table ip probe
            mkdir /tmp/lower /tmp/upper /tmp/work
            mount -t overlay -o userxattr,lowerdir=/tmp/lower,upperdir=/tmp/upper,workdir=/tmp/work overlay /tmp/lower
            echo works""";

    private final Process process;
    private final Trial.Lease lease;
    private final CompletableFuture<String> printed = new CompletableFuture<>();

    private NodeContainer(Process process, Trial.Lease lease) {
        this.process = process;
        this.lease = lease;
        Thread.ofPlatform().daemon().start(() -> {
            try (InputStream output = process.getInputStream()) {
                printed.complete(new String(output.readNBytes(4_000), UTF_8).strip());
                output.transferTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                printed.complete(String.valueOf(e.getMessage()));
            }
        });
    }

    /**
     * @param network the sandbox's namespace, which is all that the node can reach
     * @param given files for the node, beside the engine's own
     */
    static NodeContainer start(ClusterFiles files, Trial trial, Path network, Map<String, String> given)
            throws InterruptedException {
        Map<String, String> all = new HashMap<>(given);
        all.putAll(ClusterFiles.scripts(
                START, "registry.py", "containerd.toml", "kubelet.yaml", "pod-network.json", "Corefile"));
        String name = PREFIX + UUID.randomUUID();
        Trial.Lease lease = trial.lease(LEASE, name);
        NodeContainer node;
        try {
            node = new NodeContainer(
                    command(files, "run", name)
                            .builder()
                            .redirectErrorStream(true)
                            .start(),
                    lease);
        } catch (IOException e) {
            lease.close();
            throw new TrialFault(FailureCause.SETUP_FAILED, "the node did not start: " + e.getMessage());
        }
        try {
            node.process
                    .getOutputStream()
                    .write(request(files, network.toString(), all).getBytes(UTF_8));
            node.process.getOutputStream().flush();
        } catch (IOException ignored) {
            // It has ended, and its last words say why.
        }
        return node;
    }

    /** Makes an empty container, and tries in it what a node asks of the kernel. Returns what went wrong. */
    static Optional<String> probe(ClusterFiles files) throws InterruptedException {
        try {
            HostCommand.Result result = command(files, "run", PREFIX + UUID.randomUUID())
                    .exchange(request(files, "", Map.of(START, PROBE)), TIME_LIMIT);
            return result.text().contains("works")
                    ? Optional.empty()
                    : Optional.of(
                            Texts.abridge("it ended early. " + result.errors().strip(), 400));
        } catch (IOException e) {
            return Optional.of(TextFiles.explain(e));
        }
    }

    static void reap(ClusterFiles files, String name) throws IOException, InterruptedException {
        if (!name.startsWith(PREFIX)) {
            throw new IOException(name + " is not a node");
        }
        HostCommand.Result result = command(files, "remove", name).run(TIME_LIMIT);
        if (result.exitCode() != 0) {
            throw new IOException(result.text().strip());
        }
    }

    /** Present once the node has ended. */
    Optional<String> lastWords() {
        return process.isAlive() ? Optional.empty() : Optional.of(printed.join());
    }

    /** What cannot be removed keeps its lease, so that a later command removes it. */
    @Override
    public void close() {
        try {
            process.getOutputStream().close();
        } catch (IOException ignored) {
            // It has ended already.
        }
        if (process.onExit().join().exitValue() == 0) {
            lease.close();
        } else {
            LOG.warn("A node's cgroups may be left for 'shakedown clean' to remove: {}", printed.join());
        }
    }

    private static HostCommand command(ClusterFiles files, String action, String name) {
        return HostCommand.of(
                List.of(files.python().toString(), "-I", "-c", ClusterFiles.script("node_container.py"), action, name));
    }

    private static String request(ClusterFiles files, String network, Map<String, String> given) {
        return Json.write(Map.of(
                        "tools", files.folder().toString(), "network", network, "memory", MEMORY_CAP, "files", given))
                + "\n";
    }
}
