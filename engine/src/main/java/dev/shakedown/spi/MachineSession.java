package dev.shakedown.spi;

import java.time.Duration;
import java.util.Optional;

/** A session with files and a shell. What it holds was written by a model, and is not to be trusted. */
public interface MachineSession extends Session {
    /**
     * Runs a shell script in the working folder.
     *
     * @throws TrialFault blaming the model when the script passes a limit
     */
    Output run(String script, String input, Duration timeLimit) throws InterruptedException;

    /**
     * As {@link #run}, but on programs that the contestant cannot have replaced, and with the task's hidden files at
     * {@code $HIDDEN} if the environment {@link Environment#offersHidden offers} them.
     */
    default Output runCheck(String script, String input, Duration timeLimit) throws InterruptedException {
        return run(script, input, timeLimit);
    }

    /** Whether {@link #runCheck} has programs and a home of its own. */
    default boolean hasChecker() {
        return false;
    }

    /** Why it cannot {@link #run} scripts, if it cannot. Checks that need to are skipped. */
    default Optional<String> withoutShell() {
        return Optional.empty();
    }

    /** A regular file below the working folder. Empty if it is missing or behind a link. */
    Optional<byte[]> read(String path) throws InterruptedException;

    /** Whether its programs are the system's own, which a model can neither add to nor remove. */
    default boolean hasFixedPrograms() {
        return false;
    }

    /** As {@link #hasFixedPrograms}, for the programs of {@link #runCheck}. */
    default boolean checksHaveFixedPrograms() {
        return hasFixedPrograms();
    }

    /** The same session, with the files and the shell of another of its instances. It is not closed separately. */
    default MachineSession instance(String name) {
        throw new TrialFault(FailureCause.BROKEN_CHECK, "the environment has no instance '" + name + "'");
    }

    record Output(int exitCode, String stdout, String stderr) {}
}
