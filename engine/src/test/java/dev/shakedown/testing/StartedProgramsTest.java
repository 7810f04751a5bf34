package dev.shakedown.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class StartedProgramsTest {
    @Test
    void seesWhatAnyThreadStartsWhileItIsOpen() throws Exception {
        new ProcessBuilder("echo", "before").start().waitFor();
        try (StartedPrograms started = new StartedPrograms()) {
            FutureTask<Integer> run = new FutureTask<>(
                    () -> new ProcessBuilder("echo", "during").start().waitFor());
            Thread.startVirtualThread(run);
            run.get();

            assertThat(started.commands()).contains("echo during").doesNotContain("echo before");
        }
    }
}
