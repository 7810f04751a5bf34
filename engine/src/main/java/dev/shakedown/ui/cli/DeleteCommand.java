package dev.shakedown.ui.cli;

import dev.shakedown.app.LeftoverCleaner;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepStore;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "delete", description = "Remove a sweep with its trials, transcripts and ledger.")
final class DeleteCommand {
    @Mixin
    private SharedOptions.WhichSweep which = new SharedOptions.WhichSweep();

    int run(Terminal terminal, SweepStore store, LeftoverCleaner cleaner) throws InterruptedException {

        StoredSweep sweep = which.find(store);
        try (SweepAttempt attempt = store.begin(sweep)) {
            cleaner.tidy();
            store.sweeps().delete(sweep);
        }
        terminal.out().println("Deleted sweep " + sweep.id() + ".");
        return ExitCode.OK;
    }
}
