package dev.shakedown.runtime.oci;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.shakedown.runtime.Checker;
import dev.shakedown.runtime.CheckerContract;
import dev.shakedown.runtime.CheckerFiles;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.TrialFault;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ContainerGuestTest extends CheckerContract {
    @Test
    void aGuestThatKillsItsChecksOrRemovesItsFolderGetsNoErrorByThat() throws InterruptedException {
        Checker checker = guest().openChecker(new CheckerFiles(FileTree.EMPTY, false));
        shell("cd /; rmdir " + guest().workFolder());
        assertThat(catchThrowableOfType(
                                TrialFault.class, () -> checker.check("true", new byte[0], Duration.ofMinutes(1)))
                        .failure()
                        .cause())
                .isEqualTo(FailureCause.WRONG_RESULT);

        shell("mkdir " + guest().workFolder());
        String killer =
                "while :; do for path in /proc/[0-9]*; do ((${path#/proc/} > $$)) && kill -9 ${path#/proc/}; done; done";
        CompletableFuture<Void> running = new CompletableFuture<>();
        guest().spawn(
                        List.of("bash", "-c", "echo; " + killer),
                        CommandContext.DEFAULT,
                        data -> running.complete(null),
                        data -> {});
        running.join();
        try {
            assertThat(checker.check("sleep 50", new byte[0], Duration.ofMinutes(1))
                            .exitCode())
                    .isEqualTo(137);
        } catch (TrialFault fault) {
            assertThat(fault.failure().cause()).as(fault.getMessage()).isEqualTo(FailureCause.WRONG_RESULT);
        }
    }

    private static ContainerRuntime runtime;

    @BeforeAll
    static void findPodman() throws Exception {
        runtime = TestingContainers.host().runtime(ContainerRequest.of(TestingContainers.BASE_IMAGE, FileTree.EMPTY));
    }

    @Override
    protected Guest start() throws InterruptedException {
        return runtime.start(TestingContainers.newTrial());
    }
}
