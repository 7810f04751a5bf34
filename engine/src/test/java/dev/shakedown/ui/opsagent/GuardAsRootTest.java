package dev.shakedown.ui.opsagent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import dev.shakedown.util.HostMachine;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The guard on root's overlay, which gives every file to the user that commands run as. */
class GuardAsRootTest extends GuardContract {
    @Override
    void prepare(Path folder) throws Exception {
        assumeTrue(new HostMachine(System.getenv(), folder).isRoot(), "the tests do not run as root");
        Process probe = new ProcessBuilder(
                        "unshare", "--mount", "--propagation", "private", "sh", "-c", """
                mount -n -t tmpfs tmpfs "$0" && cd "$0" && mkdir a b c d &&
                mount -n -t overlay -o lowerdir=a,upperdir=b,workdir=c,metacopy=on overlay d""", folder.toString())
                .start();
        assumeTrue(probe.waitFor() == 0, "root cannot mount an overlay here");
    }

    @Test
    void anAppendToAFileThatAppearsDuringTheCommandIsNotLost() throws Exception {
        Path started = agent.write("late/other", "");
        try (OtherProgram maker = agent.startBeside("sh")) {
            maker.ask("(until ls " + agent.data.resolveSibling("tmp") + "/*/tmp/started; do sleep 0.1; done; echo one >"
                    + started.resolveSibling("log") + ") >/dev/null 2>&1 & echo");
            agent.run(
                            "Add late.",
                            ScriptedProvider.shell(
                                    "touch /tmp/started; until ls late | grep -q log; do sleep 0.1; done; echo two >>late/log"))
                    .expect(200);
        }
        assertThat(started.resolveSibling("log")).hasContent("one\ntwo");
    }

    @Test
    void nothingIsCopiedAndOtherUsersFilesStayTheirs() throws Exception {
        Path theirs = agent.write("theirs", "one\n");
        UntrustedTrees.setMode(theirs, 0600);
        Files.setAttribute(theirs, "unix:uid", 4321);

        agent.run("Say what holds /data.", ScriptedProvider.shell("stat -f -c %T /data; echo two >>their?"))
                .expect(200);

        assertThat(agent.provider.told()).startsWith("overlay");
        assertThat(theirs).hasContent("one\ntwo");
        assertThat(Files.getAttribute(theirs, "unix:uid")).isEqualTo(4321);
    }
}
