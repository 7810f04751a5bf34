package dev.shakedown.ui.web;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.TrialSearch;
import dev.shakedown.results.reports.JsonText;
import dev.shakedown.results.statistics.ComparedModel;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Results in pages, without their transcripts. */
final class TrialList {
    private static final int MOST_COUNTED = 10_000;
    private static final int RECENT = 10;

    private final SweepStore store;

    TrialList(SweepStore store) {
        this.store = store;
    }

    JsonNode page(RequestParameters parameters) throws InterruptedException {
        StoredSweep sweep = RequestedSweep.sweep(store, parameters.required("sweep"));
        TrialSearch.Filter filter = new TrialSearch.Filter(
                parameters.choice("status", TrialStatus.class).orElse(null),
                parameters.choice("cause", FailureCause.class).orElse(null),
                parameters
                        .text("model")
                        .map(name -> ComparedModel.of(sweep, name).position())
                        .orElse(null),
                parameters.text("suite").orElse(null),
                parameters.text("task").orElse(null));
        TrialSearch.Order order =
                parameters.choice("order", TrialSearch.Order.class).orElse(TrialSearch.Order.POSITION);
        TrialSearch.Place after = parameters
                .cursor(TrialId.FORM + "_\\d{1,16}")
                .map(TrialList::place)
                .orElse(null);
        int limit = parameters.limit();
        List<TrialSearch.Hit> hits = store.search().page(sweep, filter, order, after, limit + 1);
        boolean more = hits.size() > limit;
        int total = after == null && !more ? hits.size() : store.search().count(sweep, filter, MOST_COUNTED + 1);
        return PagedList.of(
                describe(sweep, more ? hits.subList(0, limit) : hits),
                total > MOST_COUNTED ? null : total,
                more ? cursor(hits.get(limit - 1).place()) : null);
    }

    JsonNode recent(StoredSweep sweep) throws InterruptedException {
        return Json.MAPPER
                .createArrayNode()
                .addAll(describe(
                        sweep,
                        store.search().page(sweep, TrialSearch.Filter.ALL, TrialSearch.Order.RECENT, null, RECENT)));
    }

    private static List<ObjectNode> describe(StoredSweep sweep, List<TrialSearch.Hit> hits) {
        return hits.stream()
                // An extended sweep may have more models by now than it had when it was read.
                .filter(hit -> hit.place().key().model() < sweep.models().size())
                .map(hit -> describe(sweep, hit))
                .toList();
    }

    private static ObjectNode describe(StoredSweep sweep, TrialSearch.Hit hit) {
        Failure failure = hit.failure();
        return TrialId.describe(sweep, hit.place().key(), hit.task())
                .put("status", Texts.label(failure == null ? TrialStatus.PASSED : failure.status()))
                .put("turns", hit.turns())
                .put("cost_usd", hit.cost())
                .put("model_ms", hit.modelMillis())
                .put("elapsed_ms", hit.elapsedMillis())
                .put("ended_at", hit.place().endedAt().toString())
                .set("failure", JsonText.failure(failure));
    }

    private static String cursor(TrialSearch.Place place) {
        return TrialId.of(place.key()) + "_" + ChronoUnit.MICROS.between(Instant.EPOCH, place.endedAt());
    }

    private static TrialSearch.Place place(String cursor) {
        String[] halves = cursor.split("_", -1);
        return new TrialSearch.Place(
                TrialId.parse(halves[0]), Instant.EPOCH.plus(Long.parseLong(halves[1]), ChronoUnit.MICROS));
    }
}
