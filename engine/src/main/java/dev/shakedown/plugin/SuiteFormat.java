package dev.shakedown.plugin;

import dev.shakedown.spi.Suite;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.util.input.InputProblems;
import java.nio.file.Path;

/** Suites in another tool's layout. A sweep stores the snapshot, so reading needs nothing else. */
public interface SuiteFormat {
    boolean recognises(Path path);

    boolean recognises(SuiteSnapshot snapshot);

    /** @throws UserError if the files cannot be read */
    SuiteSnapshot take(Path path);

    /** The suite is fit to run only if no problem was added. */
    Suite read(SuiteSnapshot snapshot, InputProblems problems);
}
