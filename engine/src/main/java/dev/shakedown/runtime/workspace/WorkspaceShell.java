package dev.shakedown.runtime.workspace;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.bubblewrap.PortBridge;
import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.SandboxGuest;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.runtime.egress.EgressPolicy;
import dev.shakedown.runtime.egress.EgressProxy;
import dev.shakedown.runtime.egress.TaskHosts;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.util.JarResources;
import io.vertx.core.Vertx;
import io.vertx.core.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one workspace's scripts in the sandbox, with the toolbox and the egress proxy. It owns the scratch folder. */
final class WorkspaceShell implements AutoCloseable {
    private static final int PROXY_PORT = 3128;
    private static final String GIT_CONFIG = JarResources.text(WorkspaceShell.class, "gitconfig.txt");

    private final ScratchFolder scratch;
    private final InstalledPrograms programs;
    private final EgressPolicy policy;
    private final TaskHosts hosts;
    private final Supplier<Vertx> vertx;
    private final PortBridge bridge;
    private final List<SandboxMount> outsideMounts = new ArrayList<>();
    private @Nullable EgressProxy proxy;

    WorkspaceShell(
            ScratchFolder scratch,
            InstalledPrograms programs,
            EgressPolicy policy,
            TaskHosts hosts,
            Supplier<Vertx> vertx) {
        this.scratch = scratch;
        this.programs = programs;
        this.policy = policy;
        this.hosts = hosts;
        this.vertx = vertx;
        this.bridge = scratch.bridge(PROXY_PORT);
        scratch.folder("git").write(FileTree.ofText(Map.of("config", GIT_CONFIG + "\n")));
        // npx fails unless the folder of npm's global packages exists.
        scratch.temporary().write(FileTree.ofText(Map.of(".local/lib/.keep", "")));
    }

    /** What scripts see as /tmp. */
    SandboxFolder temporary() {
        return scratch.temporary();
    }

    SandboxFolder outsideFolder(String target) {
        SandboxFolder folder = scratch.folder("outside-" + outsideMounts.size());
        outsideMounts.add(SandboxMount.writable(folder.path(), target));
        return folder;
    }

    MachineSession.Output run(PrivateView view, String script, String input, Duration timeLimit)
            throws InterruptedException {
        proxy();
        List<SandboxMount> mounts = mounts(List.of(view.mount()));
        // With no /etc/passwd at all, a task that asks for it fails plainly and does not get a stand-in's text.
        scratch.names().stream()
                .filter(name -> name.target().equals("/etc/hosts"))
                .forEach(mounts::add);
        // On the first line, so that the shell's line numbers stay right.
        String inData = "cd " + DataFolder.INSIDE + " || exit; " + script;
        return scratch.run(
                scratch.temporary(),
                scratch.script(inData, programs.variables(bridge, policy), mounts, bridge, input, timeLimit));
    }

    /** Closing the result takes the place of closing this. */
    ToolboxGuest lasting(SandboxGuest guest, List<SandboxMount> folders) throws InterruptedException {
        ToolboxGuest lasting = new ToolboxGuest(
                guest.mounting(mounts(folders)),
                CommandContext.DEFAULT.in(DataFolder.INSIDE.toString()).with(programs.variables(bridge, policy)),
                proxy());
        try {
            guest.bridge(bridge.port(), bridge.socket());
            return lasting;
        } catch (RuntimeException | InterruptedException e) {
            lasting.close();
            throw e;
        }
    }

    private EgressProxy proxy() {
        if (proxy == null) {
            proxy = EgressProxy.start(
                    vertx.get(),
                    policy,
                    hosts,
                    SocketAddress.domainSocketAddress(bridge.socket().toString()));
        }
        return proxy;
    }

    private List<SandboxMount> mounts(List<SandboxMount> folders) {
        List<SandboxMount> mounts = new ArrayList<>(programs.mounts());
        mounts.addAll(folders);
        mounts.addAll(outsideMounts);
        mounts.add(SandboxMount.readOnly(scratch.folder("git").path().resolve("config"), "/run/gitconfig"));
        return mounts;
    }

    @Override
    public void close() {
        try (scratch) {
            if (proxy != null) {
                proxy.close();
            }
        }
    }
}
