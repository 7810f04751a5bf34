package dev.shakedown.ui.opsagent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.util.HostMachine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The guard on an overlay, as for an ordinary user. Root becomes one in a user namespace. */
class GuardOnOverlayTest extends GuardContract {
    @Override
    void prepare(Path folder) throws Exception {
        HostMachine host = new HostMachine(System.getenv(), folder);
        if (host.isRoot()) {
            agent.wrapper.addAll(List.of("unshare", "--map-user=1000", "--map-group=1000"));
        }
        List<String> probe = new ArrayList<>(agent.wrapper);
        probe.addAll(List.of(
                host.program("bwrap").orElseThrow().toString(),
                "--ro-bind",
                "/",
                "/",
                "--overlay-src",
                agent.data.toString(),
                "--overlay"));
        for (String name : List.of("upper", "work")) {
            probe.add(Files.createDirectory(folder.resolve(name)).toString());
        }
        probe.addAll(List.of(agent.data.toString(), "true"));
        assumeTrue(new ProcessBuilder(probe).start().waitFor() == 0, "an ordinary user cannot mount an overlay here");
    }

    @Test
    void nothingIsCopiedUntilItIsWritten() throws Exception {
        agent.run("Say what holds /data.", ScriptedProvider.shell("stat -f -c %T /data"))
                .expect(200);
        assertThat(agent.provider.told()).startsWith("overlay");
    }
}
