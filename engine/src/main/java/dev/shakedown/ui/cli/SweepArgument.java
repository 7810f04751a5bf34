package dev.shakedown.ui.cli;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import picocli.CommandLine.Parameters;

/** The argument that names a stored sweep. */
final class SweepArgument {
    @Parameters(index = "0", paramLabel = "SWEEP", description = "An id, a unique prefix of one, a name, or 'latest'.")
    private String reference = "";

    /** For a command that takes an archive too. */
    StoredSweep find(SweepReferences references) throws InterruptedException {
        return references.find(reference);
    }

    StoredSweep find(SweepStore store) throws InterruptedException {
        return store.sweeps().find(reference);
    }
}
