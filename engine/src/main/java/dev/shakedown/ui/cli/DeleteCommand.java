package dev.shakedown.ui.cli;

import dev.shakedown.app.SweepService;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "delete", description = "Remove a sweep with its trials, transcripts and ledger.")
final class DeleteCommand {
    @Mixin
    private SweepArgument sweepArgument = new SweepArgument();

    int run(Terminal terminal, SweepStore store, SweepService sweeps) throws InterruptedException {

        StoredSweep sweep = sweepArgument.find(store);
        sweeps.delete(sweep);
        terminal.out().println("Deleted sweep " + sweep.id() + ".");
        return ExitCode.OK;
    }
}
