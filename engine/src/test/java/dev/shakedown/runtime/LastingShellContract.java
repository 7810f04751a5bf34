package dev.shakedown.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The part of {@link GuestContract} that needs only {@link Guest#spawn}. */
public abstract class LastingShellContract {
    static final Duration AMPLE = Duration.ofMinutes(1);
    static final Duration SHORT = Duration.ofSeconds(2);

    private Guest guest;
    private LastingShell shell;

    /** A fresh guest, which the test closes. */
    protected abstract Guest start() throws Exception;

    @BeforeEach
    void startGuest() throws Exception {
        guest = start();
        shell = guest.openShell(CommandContext.DEFAULT);
    }

    @AfterEach
    void closeGuest() {
        if (guest != null) {
            guest.close();
        }
    }

    protected final Guest guest() {
        return guest;
    }

    protected final MachineSession.Output shell(String command) throws InterruptedException {
        return shell.run(command, AMPLE);
    }

    /** A script that ends once the process has. */
    static String awaitEnd(String process) {
        return "while grep -qs '^State:.[^Z]' /proc/" + process + "/status; do sleep 0.05; done";
    }

    @Test
    void theFolderVariablesAndJobsLast() throws InterruptedException {
        shell("mkdir 'a b'; cd 'a b'; plain=\"it's\"; export shared=é; greet() { echo hi; }; (exit 7) &");
        assertThat(shell("wait $!; echo $? \"${PWD##*/}\" $plain; printenv shared >&2; greet; printf end; false"))
                .isEqualTo(new MachineSession.Output(1, "7 a b it's\né\nhi\nend", ""));
    }

    @Test
    void aCommandCannotDisturbTheNext() throws InterruptedException {
        for (String command : List.of(
                "cat",
                "echo 'open",
                "if then",
                "cat <<END\nno end",
                "exec >/dev/null 2>&1 3>&- </dev/null",
                "set -euxo pipefail",
                "set; declare -f; env",
                "break; continue; return",
                "IFS=e; PATH=; printf() { :; }")) {
            shell(command);
            assertThat(shell("false; echo \"$unset\"fine"))
                    .as(command)
                    .isEqualTo(new MachineSession.Output(0, "fine\n", ""));
        }
        assertThat(shell("true\nmissing").stdout()).contains("line 2: missing");
    }

    @Test
    void aShellThatEndsIsReplacedWithItsState() throws InterruptedException {
        shell("mkdir in; cd in; list=(a 'b c'); greet() { echo hi; }; " + "while echo -n; do sleep 0.1; done & job=$!");
        assertThat(shell("late=1; echo bye; exit 3")).isEqualTo(new MachineSession.Output(3, "bye\n", ""));
        assertThat(shell("set -e; false; echo unreached")).isEqualTo(new MachineSession.Output(1, "", ""));
        assertThat(shell("kill -9 $$").exitCode()).isEqualTo(137);
        assertThat(shell("exec true").exitCode()).isZero();
        assertThat(shell("kill -9 $PPID $$").exitCode()).isEqualTo(137);
        assertThat(shell("echo ${PWD##*/} \"${list[1]}\" $late; greet; kill -0 $job"))
                .isEqualTo(new MachineSession.Output(0, "in b c 1\nhi\n", ""));
    }

    @Test
    void aCommandThatOverrunsIsKilledByItself() throws InterruptedException {
        shell("kept=yes; sleep 600 & job=$!; disown");
        TrialFault fault = catchThrowableOfType(
                TrialFault.class,
                () -> shell.run("echo begun; sh -c 'echo $$ >child; exec env -i sleep 600'; touch after", SHORT));
        assertThat(fault.failure().cause()).isEqualTo(FailureCause.TIMEOUT);
        assertThat(fault.output()).isEqualTo(new MachineSession.Output(-1, "begun\n", ""));
        assertThat(shell(awaitEnd("$(cat child)") + "; echo $kept; ls; grep -c '^State:.S' /proc/$job/status"))
                .isEqualTo(new MachineSession.Output(0, "yes\nchild\n1\n", ""));
    }

    @Test
    void aCommandThatFloodsItsOutputIsKilled() throws InterruptedException {
        TrialFault fault = catchThrowableOfType(TrialFault.class, () -> shell("yes"));
        assertThat(fault.failure().cause()).isEqualTo(FailureCause.RESOURCE_LIMIT);
        assertThat(shell("echo fine").stdout()).isEqualTo("fine\n");
    }
}
