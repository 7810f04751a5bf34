package dev.shakedown.plugin;

import dev.shakedown.spi.Suite;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.util.input.InputProblems;
import java.nio.file.Path;
import java.util.Optional;

/** Suites in another tool's layout. A sweep stores the snapshot, so reading needs nothing else. */
public interface SuiteFormat {
    /** The file of a snapshot that holds what was {@link #draw drawn}, so that a sweep never draws again. */
    String DRAWN = ".drawn.json";

    boolean recognises(Path path);

    boolean recognises(SuiteSnapshot snapshot);

    /**
     * @param shipped the folder of the shipped suites, which a suite may build on
     * @throws UserError if the files cannot be read
     */
    SuiteSnapshot take(Path path, Path shipped);

    /**
     * @return the text of {@link #DRAWN}, or empty if the format draws no tasks
     * @throws UserError if the suite cannot give what is asked
     */
    default Optional<String> draw(SuiteSnapshot snapshot, TaskDraw draw) {
        return Optional.empty();
    }

    /** The suite is fit to run only if no problem was added. */
    Suite read(SuiteSnapshot snapshot, InputProblems problems);
}
