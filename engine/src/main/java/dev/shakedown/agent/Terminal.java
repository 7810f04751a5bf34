package dev.shakedown.agent;

import dev.shakedown.core.FileTree;
import dev.shakedown.core.Machine;
import dev.shakedown.sandbox.Folder;
import dev.shakedown.sandbox.Gateway;
import dev.shakedown.sandbox.Mount;
import dev.shakedown.sandbox.Scratch;
import dev.shakedown.support.Resources;
import io.vertx.core.Vertx;
import io.vertx.core.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one workspace's scripts in the sandbox, with the toolbox and the gateway. It owns the scratch folder. */
final class Terminal implements AutoCloseable {
    private static final int GATEWAY_PORT = 3128;
    private static final String GIT_CONFIG = Resources.text(Terminal.class, "gitconfig.txt");

    private final Scratch scratch;
    private final Toolbox toolbox;
    private final Network network;
    private final TaskHosts hosts;
    private final Supplier<Vertx> vertx;
    private final Gateway gateway;
    private final List<Mount> decoys = new ArrayList<>();
    private @Nullable Proxy proxy;

    Terminal(Scratch scratch, Toolbox toolbox, Network network, TaskHosts hosts, Supplier<Vertx> vertx) {
        this.scratch = scratch;
        this.toolbox = toolbox;
        this.network = network;
        this.hosts = hosts;
        this.vertx = vertx;
        this.gateway = scratch.gateway(GATEWAY_PORT);
        scratch.folder("git").write(FileTree.ofText(Map.of("config", GIT_CONFIG + "\n")));
        // npx fails unless the folder of npm's global packages exists.
        scratch.temporary().write(FileTree.ofText(Map.of(".local/lib/.keep", "")));
    }

    /** What scripts see as /tmp. */
    Folder temporary() {
        return scratch.temporary();
    }

    Folder decoy(String target) {
        Folder folder = scratch.folder("decoy-" + decoys.size());
        decoys.add(Mount.writable(folder.path(), target));
        return folder;
    }

    Machine.Output run(View view, String script, String input, Duration timeLimit) throws InterruptedException {
        if (proxy == null) {
            proxy = Proxy.start(
                    vertx.get(),
                    network,
                    hosts,
                    SocketAddress.domainSocketAddress(gateway.socket().toString()));
        }
        List<Mount> mounts = new ArrayList<>(toolbox.mounts());
        mounts.add(view.mount());
        mounts.addAll(decoys);
        mounts.add(Mount.readOnly(scratch.folder("git").path().resolve("config"), "/run/gitconfig"));
        // With no /etc/passwd at all, a task that asks for it fails plainly and does not get a stand-in's text.
        scratch.names().stream()
                .filter(name -> name.target().equals("/etc/hosts"))
                .forEach(mounts::add);
        // On the first line, so that the shell's line numbers stay right.
        String inData = "cd " + DataFolder.INSIDE + " || exit; " + script;
        return scratch.run(
                scratch.temporary(),
                scratch.script(inData, toolbox.variables(gateway, network), mounts, gateway, input, timeLimit));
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
