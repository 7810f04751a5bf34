package dev.shakedown.ui.web;

import dev.shakedown.engine.store.SweepStore;

/** Everything that can be read of sweeps. The API and the websocket share it, so they say the same. */
record ApiViews(SweepViews sweeps, ResultViews results, TrialList lists, TrialViews trials) {
    static ApiViews of(SweepStore store, ResultCache cache) {
        return new ApiViews(
                new SweepViews(store, cache),
                new ResultViews(store, cache),
                new TrialList(store),
                new TrialViews(store));
    }
}
