package dev.shakedown.benchmarks.repo;

import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.Agent;
import dev.shakedown.spi.FileTree;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.Map;

/** A real tool that says whether one kind of file is sound, and what it declares. Thread-safe. */
interface FileValidator {
    Duration TIME_LIMIT = Duration.ofMinutes(5);

    /** The name under which checks read what it found, and by which a task asks for it. */
    String name();

    /** Whether there are files of its kind. */
    boolean appliesTo(FileTree files);

    /**
     * @return the versions of its tools, by name
     * @throws UserError if it cannot run here, with the way to get it
     */
    Map<String, String> prepare() throws InterruptedException;

    /** This validator for edits of some files, where what it looks at depends on them. */
    default FileValidator startingFrom(FileTree base) {
        return this;
    }

    /** The same folder, with what an agent needs to run this validator's tool itself. */
    default Agent.Folder equip(Agent.Folder folder) throws InterruptedException {
        return folder;
    }

    /** Called only on files that it {@link #appliesTo}. */
    Report examine(ScratchFolder scratch, FileTree files) throws InterruptedException;

    /**
     * @param started false if the tool gave up before it got to validating
     * @param errors empty if the files are valid; they read the same on every run
     * @param structure plain JSON values; empty unless the files are valid
     */
    record Report(boolean started, String errors, Map<String, Object> structure) {
        private static final int LONGEST_ERRORS = 8_000;

        static Report valid(Map<String, Object> structure) {
            return new Report(true, "", structure);
        }

        static Report invalid(String errors) {
            return new Report(
                    true,
                    errors.isBlank() ? "It gave no reason." : Texts.abridge(errors.strip(), LONGEST_ERRORS),
                    Map.of());
        }

        boolean isValid() {
            return errors.isEmpty();
        }
    }
}
