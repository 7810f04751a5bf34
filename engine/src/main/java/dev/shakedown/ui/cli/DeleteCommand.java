package dev.shakedown.ui.cli;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepStore;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "delete", description = "Remove a sweep with its trials, transcripts and ledger.")
final class DeleteCommand implements CommandAction {
    @Mixin
    private SharedOptions.WhichSweep which = new SharedOptions.WhichSweep();

    @Override
    public int run(Wiring wiring) throws InterruptedException {
        SweepStore store = wiring.store();
        StoredSweep sweep = which.find(store);
        try (SweepAttempt attempt = store.begin(sweep)) {
            CleanCommand.tell(wiring.removeLeftovers(), wiring.messages()::say);
            store.sweeps().delete(sweep);
        }
        wiring.out().println("Deleted sweep " + sweep.id() + ".");
        return ExitCode.OK;
    }
}
