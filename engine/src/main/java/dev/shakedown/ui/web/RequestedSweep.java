package dev.shakedown.ui.web;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepDirectory;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.spi.UserError;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A sweep as it was when a request asked about it. */
record RequestedSweep(StoredSweep sweep, SweepDirectory.Vitals vitals) {
    static StoredSweep sweep(SweepStore store, String reference) throws InterruptedException {
        try {
            return store.sweeps().find(reference);
        } catch (UserError e) {
            throw HttpProblem.notFound(String.valueOf(e.getMessage()));
        }
    }

    static RequestedSweep find(SweepStore store, String reference) throws InterruptedException {
        return of(store, List.of(sweep(store, reference))).stream()
                .findFirst()
                .orElseThrow(() -> HttpProblem.notFound("sweep " + reference + " has been deleted"));
    }

    static RequestedSweep find(SweepStore store, RequestParameters parameters) throws InterruptedException {
        return find(store, parameters.required("sweep"));
    }

    /** Without those that have been deleted meanwhile. */
    static List<RequestedSweep> of(SweepStore store, List<StoredSweep> sweeps) throws InterruptedException {
        Map<Integer, SweepDirectory.Vitals> vitals = store.directory().vitals(sweeps);
        return sweeps.stream()
                .filter(sweep -> vitals.containsKey(sweep.number()))
                .map(sweep -> new RequestedSweep(sweep, Objects.requireNonNull(vitals.get(sweep.number()))))
                .toList();
    }

    /** Whether results may be coming in. */
    boolean moving() {
        return vitals.held()
                && (sweep.status() == StoredSweep.State.RUNNING || sweep.status() == StoredSweep.State.PAUSED);
    }

    boolean stopping() {
        return moving() && vitals.desire() == StoredSweep.Desire.CANCELLED;
    }

    /** Unless the sweep is moving, its results are the same for as long as this is. */
    String edition() {
        return vitals.lastAttempt() + (moving() ? " moving" : vitals.held() ? " held" : "");
    }
}
