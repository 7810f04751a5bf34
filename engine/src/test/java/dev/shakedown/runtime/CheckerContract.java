package dev.shakedown.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.shakedown.runtime.session.HiddenFolder;
import dev.shakedown.runtime.session.RunningServices;
import dev.shakedown.runtime.session.TaskService;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@link GuestContract}, and what every runtime's {@link Checker} must do. */
public abstract class CheckerContract extends GuestContract {
    private static final FileTree HIDDEN = FileTree.ofText(Map.of("deep/expected", "tulip\n"));

    private static MachineSession.Output check(Checker checker, String script) throws InterruptedException {
        return checker.check(script, "answer\n".getBytes(UTF_8), AMPLE);
    }

    @Test
    void aProcessThatRunsDuringACheckCannotReadOrChangeTheHiddenFiles() throws InterruptedException {
        Checker checker = guest().openChecker(new CheckerFiles(HIDDEN, true));
        // It is even told the path. That it finds 'open' by the same routes shows that they are routes.
        shell("""
                echo daisy >open
                (
                  until [ -s path ]; do sleep 0.05; done
                  for root in '' /proc/[0-9]*/root /proc/[0-9]*/cwd/../..; do
                    cat "$root$(cat path)" "$root$PWD/open"
                    echo changed >>"$root$(cat path)"
                  done
                  cat /proc/[0-9]*/cwd/deep/expected /proc/[0-9]*/fd/8 /proc/[0-9]*/environ /tmp/*/* /tmp/*
                  touch tried
                ) >seen 2>/dev/null &
                """);
        assertThat(check(checker, """
                work=$PWD; cd "$HIDDEN"; exec 8<deep/expected; export WORD=$(cat deep/expected)
                cp deep/expected "$(mktemp)"; sleep 60 & echo "$HIDDEN/deep/expected" >"$work/path"
                until [ -e "$work/tried" ]; do sleep 0.05; done
                kill $!; cat deep/expected
                """).stdout()).isEqualTo("tulip\n");
        assertThat(shell("cat seen").stdout()).contains("daisy\ndaisy").doesNotContain("tulip");
    }

    @Test
    void aLinkToAHiddenFileFailsACheckThatWouldFollowIt() throws InterruptedException {
        CheckerFiles files = new CheckerFiles(HIDDEN, true);
        Checker checker = guest().openChecker(files);
        String script = "cmp $HIDDEN/deep/expected out";
        shell("echo work >made; ln -s made out; ln -s /dev/stdout log; ln -s missing broken");
        HiddenLinks.reject(checker, files, script);
        for (String target : List.of(
                "/proc/self/fd/3",
                check(checker, "printf $HIDDEN/deep/expected").stdout())) {
            shell("ln -sfn " + target + " out");
            TrialFault fault = catchThrowableOfType(TrialFault.class, () -> HiddenLinks.reject(checker, files, script));
            assertThat(fault).as(target).isNotNull();
            assertThat(fault.failure().cause()).isEqualTo(FailureCause.WRONG_RESULT);
            assertThat(fault.failure().reason()).endsWith("/out is a link that leads to the check's own files");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCheckSeesTheContestantsWorkOnProgramsOfItsOwn(boolean secret, @TempDir Path folder) throws Exception {
        Checker checker = guest().openChecker(new CheckerFiles(secret ? HIDDEN : FileTree.EMPTY, secret));
        ServerSocketChannel server = greeter(folder);
        shell("""
                sleep 600 & echo $! >job; echo work >made; echo absolute >/tmp/made; ln -s /tmp/made link
                printf '#!/bin/sh\\necho fake\\n' >fake; chmod +x fake; mkdir -p /usr/local/bin
                for program in /usr/local/bin/head /usr/local/sbin/tr /usr/sbin/tr /usr/bin/head /usr/bin/tr; do
                  cp fake $program
                done
                for file in ~/.bashrc ~/.profile /etc/profile /etc/bash.bashrc; do echo 'echo fake' >$file; done
                echo /missing.so >/etc/ld.so.preload
                for library in /usr/lib/*/libtinfo.so.*; do rm -f $library && echo broken >$library; done
                """);
        try (server) {
            assertThat(check(checker, """
                    cat; head made link -q; /usr/bin/head "$GUEST/tmp/made"; pwd -P; echo checked >reply
                    tr '\\0' ' ' </proc/$(cat job)/cmdline; head -1 </dev/tcp/127.0.0.1/4100; exit 3
                    """))
                    .isEqualTo(new MachineSession.Output(
                            3,
                            "answer\nwork\nabsolute\nabsolute\n" + guest().workFolder() + "\nsleep 600 hello\n",
                            ""));
        }
        assertThat(guest().read("reply")).contains("checked\n".getBytes(UTF_8));
        TrialFault overrun = catchThrowableOfType(
                TrialFault.class, () -> checker.check("echo begun; sleep 600", new byte[0], SHORT));
        assertThat(overrun.failure().cause()).as(overrun.getMessage()).isEqualTo(FailureCause.TIMEOUT);
        assertThat(check(checker, "echo fine").stdout()).isEqualTo("fine\n");
    }

    @Test
    void aServiceIsUnseenButSharesTheLoopbackAndKeepsARecordForChecks(@TempDir Path folder) throws Exception {
        Checker checker = guest().openChecker(new CheckerFiles(HIDDEN, true));
        try (ServerSocketChannel server = greeter(folder)) {
            RunningServices.start(
                    checker,
                    List.of(new TaskService(
                            "traffic",
                            "cd $HIDDEN; echo $(head -1 </dev/tcp/127.0.0.1/4100) $(cat deep/*) $VAR_n >record; sleep 4242",
                            "test -s $HIDDEN/record")),
                    Map.of("n", 7L));
        }
        assertThat(shell("grep -las '424[2]' /proc/[0-9]*/cmdline").stdout()).isEmpty();
        assertThat(check(checker, "cat $HIDDEN/record").stdout()).isEqualTo("hello tulip 7\n");

        TrialFault fault = catchThrowableOfType(
                TrialFault.class,
                () -> RunningServices.start(
                        checker, List.of(new TaskService("api", "echo no key >&2; exit 4", "false")), Map.of()));
        assertThat(fault.failure().cause()).isEqualTo(FailureCause.BROKEN_FIXTURE);
        assertThat(fault.failure().reason()).isEqualTo("the service 'api' exited with 4: no key");
    }

    @Test
    void setUpBorrowsTheHiddenFilesAndLeavesNoCopy() throws InterruptedException {
        HiddenFolder hidden = new HiddenFolder();
        hidden.add(HIDDEN);
        String script = "echo $HIDDEN >path; tr a-z A-Z <$HIDDEN/deep/expected >$HIDDEN/made";
        hidden.lend(
                guest(),
                script,
                variables -> guest().runScript(script, CommandContext.DEFAULT.with(variables), new byte[0], AMPLE));
        Checker checker = guest().openChecker(hidden.forChecker(List.of()));
        assertThat(shell("test -s path && ! test -e $(cat path)").exitCode()).isZero();
        assertThat(check(checker, "cat $HIDDEN/made").stdout()).isEqualTo("TULIP\n");
    }

    /** Says hello to the first client of the guest's port 4100. */
    private ServerSocketChannel greeter(Path folder) throws Exception {
        ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        server.bind(UnixDomainSocketAddress.of(folder.resolve("s")));
        Thread.startVirtualThread(new FutureTask<>(() -> {
            try (SocketChannel client = server.accept()) {
                return client.write(ByteBuffer.wrap("hello\n".getBytes(UTF_8)));
            }
        }));
        guest().bridge(4100, folder.resolve("s"));
        return server;
    }
}
