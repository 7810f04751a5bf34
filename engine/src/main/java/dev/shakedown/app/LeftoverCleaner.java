package dev.shakedown.app;

import dev.shakedown.engine.store.OrphanReaper;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Removes the outside resources whose process died. */
public final class LeftoverCleaner {
    private final LazyStore store;
    private final Map<String, ResourceReaper> reapers;
    private final Set<String> keptLeases;
    private final Consumer<String> say;

    LeftoverCleaner(
            LazyStore store, Map<String, ResourceReaper> reapers, Set<String> keptLeases, Consumer<String> say) {
        this.store = store;
        this.reapers = reapers;
        this.keptLeases = keptLeases;
        this.say = say;
    }

    /** Also what was kept on purpose. */
    public OrphanReaper.Report removeAll() throws InterruptedException {
        return store.get().removeLeftovers(reapers, Set.of());
    }

    /** Spares what was kept on purpose, and tells the user what happened. */
    public void removeLeftovers() throws InterruptedException {
        describe(removeUnkept()).forEach(say);
    }

    OrphanReaper.Report removeUnkept() throws InterruptedException {
        return store.get().removeLeftovers(reapers, keptLeases);
    }

    /** No line if there was nothing to do. */
    public static List<String> describe(OrphanReaper.Report report) {
        List<String> lines = new ArrayList<>();
        if (report.removed() > 0) {
            lines.add("Removed " + Texts.count(report.removed(), "resource") + " that a killed sweep left behind.");
        }
        report.kept().forEach(kept -> lines.add("Could not remove " + kept));
        return lines;
    }
}
