package dev.shakedown.ui.web;

import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.reports.ReportParts;

/** Everything that can be read of sweeps. The API and the websocket share it, so they say the same. */
record ApiViews(SweepViews sweeps, ResultViews results, TrialList lists, TrialViews trials, ReportDownload reports) {
    static ApiViews of(SweepStore store, ReportParts parts, ResultCache cache) {
        return new ApiViews(
                new SweepViews(store, parts, cache),
                new ResultViews(store, parts, cache),
                new TrialList(store),
                new TrialViews(store),
                new ReportDownload(store, parts));
    }
}
