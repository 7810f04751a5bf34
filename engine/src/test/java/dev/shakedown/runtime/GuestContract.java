package dev.shakedown.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every runtime must do. A runtime's test extends it; the guest needs bash and the usual small programs. */
public abstract class GuestContract extends LastingShellContract {
    private MachineSession.Output script(String script) throws InterruptedException {
        return guest().runScript(script, CommandContext.DEFAULT, new byte[0], AMPLE);
    }

    @Test
    void aCommandHasItsVariablesFolderAndInput() throws InterruptedException {
        CommandContext context = CommandContext.DEFAULT.in("/tmp").with(Map.of("WORD", "it's\né"));
        assertThat(guest().runScript("pwd; echo \"$WORD\" >&2; cat; exit 3", context, "in".getBytes(UTF_8), AMPLE))
                .isEqualTo(new MachineSession.Output(3, "/tmp\nin", "it's\né\n"));
        assertThat(script("pwd").stdout()).isEqualTo(guest().workFolder() + "\n");
        assertThat(script("kill -9 $$").exitCode()).isEqualTo(137);
        assertThat(guest().run(List.of("no-such-program"), context, new byte[0], AMPLE)
                        .exitCode())
                .isEqualTo(127);
    }

    @Test
    void inputThatIsNotReadCostsNoOutput() throws InterruptedException {
        assertThat(guest().runScript("echo out", CommandContext.DEFAULT, new byte[300_000], AMPLE))
                .isEqualTo(new MachineSession.Output(0, "out\n", ""));
    }

    @Test
    void largeInputAndOutputPassWhole() throws InterruptedException {
        String text = "0123456789\n".repeat(200_000);
        assertThat(guest().run(List.of("cat"), CommandContext.DEFAULT, text.getBytes(UTF_8), AMPLE)
                        .stdout()
                        .equals(text))
                .isTrue();
    }

    @Test
    void aCommandRunsAsTheUserThatItNames() throws InterruptedException {
        assumeTrue(guest().hasUsers(), "this runtime has one user");
        assertThat(guest().run(List.of("id", "-un"), CommandContext.DEFAULT.as("nobody"), new byte[0], AMPLE)
                        .stdout())
                .isEqualTo("nobody\n");
    }

    @Test
    void aCommandThatOverrunsIsKilledWithItsChildren() throws InterruptedException {
        TrialFault fault = catchThrowableOfType(
                TrialFault.class,
                () -> guest().runScript(
                                "sleep 600 & echo $! >child; echo begun; wait",
                                CommandContext.DEFAULT,
                                new byte[0],
                                SHORT));
        assertThat(fault.failure().cause()).isEqualTo(FailureCause.TIMEOUT);
        assertThat(fault.output()).isEqualTo(new MachineSession.Output(-1, "begun\n", ""));
        assertThat(script(awaitEnd("$(cat child)")).exitCode()).isZero();
    }

    @Test
    void commandsAndTheShellShareFilesAndProcesses() throws InterruptedException {
        assertThat(script("sleep 600 & echo $! >first").exitCode()).isZero();
        assertThat(shell("sleep 600 & echo $! >second; kill -0 $(cat first)").exitCode())
                .isZero();
        assertThat(script("kill -0 $(cat second)").exitCode()).isZero();
    }

    @Test
    void filesAreCopiedInAndOut() throws InterruptedException {
        byte[] binary = {0, -1, 10, 13};
        String longName = "deep/" + "é".repeat(90) + " x";
        guest().copyIn(
                        "made/here",
                        new FileTree(new TreeMap<>(Map.of(
                                longName,
                                new FileTree.Entry(binary, 0600, Instant.EPOCH),
                                "run",
                                new FileTree.Entry("#!/bin/sh\necho ran".getBytes(UTF_8), 0700, Instant.EPOCH)))));
        assertThat(script("cd made/here && ./run >deep/out && : >run && ln -s run link && mkfifo pipe"))
                .isEqualTo(new MachineSession.Output(0, "", ""));

        assertThat(guest().read("made/here/" + longName)).contains(binary);
        FileTree copied = guest().copyOut(guest().workFolder() + "/made/here");
        assertThat(copied.entries()).containsOnlyKeys(longName, "run", "deep/out");
        assertThat(copied.get("deep/out").map(FileTree.Entry::text)).contains("ran\n");
        for (String other : List.of("made", "made/here/pipe", "missing", "made/here/run/below")) {
            assertThat(guest().read(other)).as(other).isEmpty();
        }
        assertThat(guest().copyOut("missing").isEmpty()).isTrue();
    }

    @Test
    void noLinkLeadsToTheHostsFiles(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("secret"), "the host's");
        script("ln -s " + folder + " folder; ln -s " + folder + "/secret file");
        assertThat(guest().read("file")).isEmpty();
        assertThat(guest().read("folder/secret")).isEmpty();
        assertThat(guest().copyOut("folder").isEmpty()).isTrue();
    }

    @Test
    void aBridgedPortReachesTheHostsSocket(@TempDir Path folder) throws Exception {
        Path socket = folder.resolve("s");
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            server.bind(UnixDomainSocketAddress.of(socket));
            Thread.startVirtualThread(new FutureTask<>(() -> {
                try (SocketChannel client = server.accept()) {
                    return client.write(ByteBuffer.wrap("hello\n".getBytes(UTF_8)));
                }
            }));
            guest().bridge(4100, socket);
            assertThat(script("head -1 </dev/tcp/127.0.0.1/4100").stdout()).isEqualTo("hello\n");
        }
    }

    @Test
    void closingWorksOnAnInterruptedThreadAndTwice() throws InterruptedException {
        shell("sleep 600 &");
        Thread.currentThread().interrupt();
        guest().close();
        assertThat(Thread.interrupted()).isTrue();
        guest().close();
        assertThat(catchThrowableOfType(
                        TrialFault.class,
                        () -> guest().run(List.of("true"), CommandContext.DEFAULT, new byte[0], Duration.ofMinutes(1))))
                .isNotNull();
    }
}
