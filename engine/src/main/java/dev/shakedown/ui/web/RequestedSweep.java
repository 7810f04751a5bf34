package dev.shakedown.ui.web;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepDirectory;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.spi.UserError;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A sweep as it was when a request asked about it. */
record RequestedSweep(StoredSweep sweep, SweepDirectory.Liveness liveness) {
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
        Map<Integer, SweepDirectory.Liveness> liveness = store.directory().liveness(sweeps);
        return sweeps.stream()
                .filter(sweep -> liveness.containsKey(sweep.number()))
                .map(sweep -> new RequestedSweep(sweep, Objects.requireNonNull(liveness.get(sweep.number()))))
                .toList();
    }

    /** Whether results may be coming in. */
    boolean inProgress() {
        return liveness.held()
                && (sweep.status() == StoredSweep.State.RUNNING || sweep.status() == StoredSweep.State.PAUSED);
    }

    boolean stopping() {
        return inProgress() && liveness.desire() == StoredSweep.DesiredState.CANCELLED;
    }

    /** Unless the sweep is in progress, its results are the same for as long as this is. */
    String edition() {
        return liveness.lastAttempt() + (inProgress() ? " moving" : liveness.held() ? " held" : "");
    }
}
