package dev.shakedown.benchmarks.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.GuestProcess;
import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.SandboxGuest;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.Durations;
import dev.shakedown.util.input.TextFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A trial's control plane, which runs among the sandbox's services, and its node if it has one. */
final class RunningCluster implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(5);
    private static final String SCRIPTS = "/run/cluster";

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
    private final long deadline = System.nanoTime() + START_LIMIT.toNanos();
    private final GuestProcess controlPlane;
    private Map<String, Object> credentials = Map.of();
    private @Nullable NodeContainer node;

    private RunningCluster(SandboxGuest guest, boolean withNode) throws InterruptedException {
        SandboxFolder scripts = guest.scratch().folder("cluster");
        scripts.write(FileTree.ofText(ClusterFiles.scripts(
                "control_plane.py",
                "kube.py",
                "volumes.py",
                "admission.yaml",
                "identities.yaml",
                "node-objects.yaml")));
        // The folder is not the one of the task's services, so that those cannot spoil it by accident.
        String script = "mkdir -p /tmp/.cluster && cd /tmp/.cluster && exec python3 " + SCRIPTS + "/control_plane.py";
        controlPlane = guest.services(List.of(SandboxMount.readOnly(scripts.path(), SCRIPTS)))
                .spawn(
                        List.of("/bin/sh", "-c", script + (withNode ? " node" : "")),
                        CommandContext.DEFAULT,
                        output::writeBytes,
                        errors::writeBytes);
    }

    /**
     * Returns when the cluster is ready. The control plane ends with the guest.
     *
     * @param images the task's own, as JSON; null for a cluster without a node
     */
    static RunningCluster start(ClusterFiles files, SandboxGuest guest, Trial trial, @Nullable String images)
            throws InterruptedException {
        RunningCluster cluster = new RunningCluster(guest, images != null);
        try {
            cluster.credentials = Json.readObject(cluster.awaitLine(0));
            if (images != null) {
                cluster.node = NodeContainer.start(
                        files,
                        trial,
                        guest.networkNamespace(),
                        Map.of(
                                "images.json", images,
                                "authority.crt", cluster.credential("authority"),
                                "kubelet.conf", cluster.credential("kubelet"),
                                "network.conf", cluster.credential("network")));
            }
            cluster.awaitLine(1);
            // etcd's log takes its whole size at once, and that is not the contestant's doing.
            guest.scratch().exemptContents();
            return cluster;
        } catch (IOException e) {
            cluster.close();
            throw new TrialFault(
                    FailureCause.SETUP_FAILED, "the cluster's files cannot be read: " + TextFiles.explain(e));
        } catch (RuntimeException | InterruptedException e) {
            cluster.close();
            throw e;
        }
    }

    /** A kubeconfig with every right, for set-up and checks. */
    String administrator() {
        return credential("admin");
    }

    String contestant() {
        return credential("contestant");
    }

    /** @throws TrialFault blaming the environment if a part of the cluster has ended */
    void requireRunning() {
        requireRunning(FailureCause.ENVIRONMENT_LOST);
    }

    @Override
    public void close() {
        if (node != null) {
            node.close();
            node = null;
        }
    }

    private void requireRunning(FailureCause cause) {
        if (controlPlane.exit().isDone()) {
            throw new TrialFault(
                    cause,
                    "the control plane stopped: "
                            + Texts.abridge(errors.toString(UTF_8).strip(), 800));
        }
        Optional<String> words = node == null ? Optional.empty() : node.lastWords();
        if (words.isPresent()) {
            throw new TrialFault(cause, "the node stopped: " + Texts.abridge(words.get(), 800));
        }
    }

    private String credential(String name) {
        return String.valueOf(credentials.get(name));
    }

    private String awaitLine(int index) throws InterruptedException {
        while (true) {
            String[] lines = output.toString(UTF_8).split("\n", -1);
            if (lines.length > index + 1) {
                return lines[index];
            }
            requireRunning(FailureCause.SETUP_FAILED);
            if (System.nanoTime() - deadline > 0) {
                throw new TrialFault(
                        FailureCause.SETUP_FAILED, "the cluster was not ready within " + Durations.format(START_LIMIT));
            }
            Thread.sleep(50);
        }
    }
}
