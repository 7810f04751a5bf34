package dev.shakedown.runtime.bubblewrap;

import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.runtime.CheckerContract;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.programs.ProgramFiles;
import dev.shakedown.spi.Environment;
import dev.shakedown.testing.TestingTrial;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

class SandboxGuestTest extends CheckerContract {
    @TempDir
    private Path folder;

    @Override
    protected Guest start() throws InterruptedException {
        return new Sandbox(SandboxTest.host(folder), false)
                .start(
                        new TestingTrial(TestingTrial.newTask(Environment.NONE, new AnswerSolver(), Map.of())),
                        ProgramFiles.NONE);
    }
}
