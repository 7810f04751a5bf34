package dev.shakedown.benchmarks.kubernetes;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.SandboxGuest;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.runtime.programs.ProgramFiles;
import dev.shakedown.runtime.session.GuestEnvironment;
import dev.shakedown.runtime.session.GuestOptions;
import dev.shakedown.runtime.session.GuestSession;
import dev.shakedown.runtime.session.ScriptedEnvironment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;

/** A sandbox with kubectl and helm, and a cluster of its own. */
record KubernetesEnvironment(ClusterHost host, GuestOptions options, boolean withNode, List<PodImage> images)
        implements ScriptedEnvironment {
    /** Rollouts are slower than most commands. */
    static final Duration COMMAND_TIMEOUT = Duration.ofMinutes(5);

    private static final String KUBE_FOLDER = "/tmp/.kube";
    private static final String RESOLVER =
            "nameserver 10.200.0.2\nsearch default.svc.cluster.local svc.cluster.local cluster.local\n";

    static KubernetesEnvironment read(InputNode node, ClusterHost host) {
        GuestOptions given = GuestOptions.read(node, "node", "images");
        boolean withNode = node.get("node").flag().orElse(false);
        List<PodImage> images = PodImage.readAll(node.get("images"));
        if (!withNode && !images.isEmpty()) {
            node.get("images").problem("'images' needs 'node: true', since no pod runs without a node");
        }
        Duration timeout = node.get("command_timeout").isPresent() ? given.commandTimeout() : COMMAND_TIMEOUT;
        String setup = given.setup().isBlank() ? "" : "export PYTHONPATH=" + KUBE_FOLDER + "; " + given.setup();
        return new KubernetesEnvironment(
                host, new GuestOptions(setup, timeout, given.artifacts(), given.services()), withNode, images);
    }

    @Override
    public Session open(Trial trial) throws InterruptedException {
        String ownImages = withNode ? Json.write(imagesOf(trial.task(), trial.variables())) : null;
        SandboxGuest guest = host.sandbox().start(trial, programs());
        RunningCluster cluster = null;
        try {
            cluster = RunningCluster.start(host.files(), guest, trial, ownImages);
            guest.copyIn(
                    KUBE_FOLDER,
                    FileTree.ofText(
                            Map.of("config", cluster.administrator(), "kube.py", ClusterFiles.script("kube.py"))));
            GuestSession shell = new ClusterShell(this, withNode ? resolving(guest) : guest, cluster).open(trial);
            guest.copyIn(KUBE_FOLDER, FileTree.ofText(Map.of("config", cluster.contestant())));
            return new ClusterSession(shell, cluster);
        } catch (RuntimeException | InterruptedException e) {
            if (cluster != null) {
                cluster.close();
            }
            guest.close();
            throw e;
        }
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        host.sandbox().requireGuests();
        return host.files().versions();
    }

    @Override
    public Optional<String> skipReason() {
        return host.obstacle(withNode);
    }

    @Override
    public List<ResourcePool.Claim> claims() {
        return host.claims(withNode);
    }

    @Override
    public Optional<Path> workFolder() {
        return Optional.of(host.sandbox().scratchParent());
    }

    @Override
    public OptionalInt usualTurns() {
        return OptionalInt.of(60);
    }

    @Override
    public Set<Inventory.Kind> inventoried() {
        return Set.of(Inventory.Kind.FILE, Inventory.Kind.RESOURCE);
    }

    @Override
    public boolean offersMachine() {
        return true;
    }

    @Override
    public boolean offersHidden() {
        return true;
    }

    /** With those of the tasks that it needs. */
    private static Map<String, Object> imagesOf(Task task, Map<String, Object> variables) {
        Task earlier = task.needs();
        Map<String, Object> all = earlier == null ? new TreeMap<>() : imagesOf(earlier, variables);
        if (task.environment() instanceof KubernetesEnvironment own) {
            all.putAll(PodImage.describe(own.images, task.hidden(), variables));
        }
        return all;
    }

    private ProgramFiles programs() {
        try {
            return ProgramFiles.ofPrefix(host.files().programs());
        } catch (IOException e) {
            throw new TrialFault(
                    FailureCause.SETUP_FAILED, "cannot read " + host.files().programs() + ": " + TextFiles.explain(e));
        }
    }

    private static SandboxGuest resolving(SandboxGuest guest) {
        SandboxFolder folder = guest.scratch().folder("resolver");
        folder.write(FileTree.ofText(Map.of("resolv.conf", RESOLVER)));
        return guest.mounting(List.of(SandboxMount.readOnly(folder.path().resolve("resolv.conf"), "/etc/resolv.conf")));
    }

    /** One trial's sandbox, whose cluster already runs. */
    private record ClusterShell(KubernetesEnvironment environment, Guest guest, RunningCluster cluster)
            implements GuestEnvironment {
        @Override
        public Guest start(Trial trial) {
            return guest;
        }

        @Override
        public GuestOptions options() {
            return environment.options;
        }

        @Override
        public String description() {
            return "You are an ordinary user with no internet access, and have kubectl, helm, jq, curl and python3."
                    + (environment.withNode
                            ? " The shell is on the cluster's network, and resolves the names of its Services. The cluster"
                                    + " can pull the images that it already uses, and busybox, nginx, python and curlimages/curl."
                            : " The cluster has a control plane and no node, so pods are admitted and never start.");
        }

        /** By its variable too, since an agent has another home. */
        @Override
        public CommandContext contestant() {
            return CommandContext.DEFAULT.with(Map.of("KUBECONFIG", KUBE_FOLDER + "/config"));
        }

        @Override
        public boolean hasFixedPrograms() {
            return true;
        }

        @Override
        public FileTree checkersOwnFiles() {
            return FileTree.ofText(Map.of(
                    "home/.kube/config", cluster.administrator(),
                    "home/.kube/contestant", cluster.contestant(),
                    "python/kube.py", ClusterFiles.script("kube.py")));
        }
    }
}
