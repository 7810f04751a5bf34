package dev.shakedown.engine.trial;

import dev.shakedown.spi.CallMeter;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Trial;

/** Where one trial's calls and outside resources are recorded. */
public interface TrialJournal {
    /** Records nothing. */
    TrialJournal NONE = new TrialJournal() {
        @Override
        public Model model(Contestant contestant, Trial trial, ModelRole role) {
            return contestant.play(trial, CallMeter.NONE);
        }

        @Override
        public Trial.Lease lease(String kind, String handle) {
            return () -> {};
        }
    };

    Model model(Contestant contestant, Trial trial, ModelRole role);

    Trial.Lease lease(String kind, String handle) throws InterruptedException;
}
