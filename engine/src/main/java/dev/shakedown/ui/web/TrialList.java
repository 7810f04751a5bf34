package dev.shakedown.ui.web;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.TrialSearch;
import dev.shakedown.results.reports.JsonFields.BlamedFailure;
import dev.shakedown.results.statistics.ComparedModel;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialStatus;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Results in pages, without their transcripts. */
record TrialList(SweepStore store) {
    private static final int MOST_COUNTED = 10_000;
    private static final int RECENT = 10;

    record Item(
            @JsonUnwrapped TrialId.Heading heading,
            TrialStatus status,
            int turns,
            @Nullable BigDecimal costUsd,
            long modelMs,
            long elapsedMs,
            Instant endedAt,
            @Nullable BlamedFailure failure) {}

    PagedList page(RequestParameters parameters) throws InterruptedException {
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
        return new PagedList(
                describe(sweep, more ? hits.subList(0, limit) : hits),
                total > MOST_COUNTED ? null : total,
                more ? cursor(hits.get(limit - 1).place()) : null);
    }

    List<Item> recent(StoredSweep sweep) throws InterruptedException {
        return describe(
                sweep, store.search().page(sweep, TrialSearch.Filter.ALL, TrialSearch.Order.RECENT, null, RECENT));
    }

    private static List<Item> describe(StoredSweep sweep, List<TrialSearch.Hit> hits) {
        return hits.stream()
                // An extended sweep may have more models by now than it had when it was read.
                .filter(hit -> hit.place().key().model() < sweep.models().size())
                .map(hit -> describe(sweep, hit))
                .toList();
    }

    private static Item describe(StoredSweep sweep, TrialSearch.Hit hit) {
        Failure failure = hit.failure();
        return new Item(
                TrialId.heading(sweep, hit.place().key(), hit.task()),
                failure == null ? TrialStatus.PASSED : failure.status(),
                hit.turns(),
                hit.cost(),
                hit.modelMillis(),
                hit.elapsedMillis(),
                hit.place().endedAt(),
                BlamedFailure.of(failure));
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
