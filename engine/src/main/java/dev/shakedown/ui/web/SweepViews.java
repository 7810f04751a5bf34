package dev.shakedown.ui.web;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepDirectory;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.reports.JsonFields;
import dev.shakedown.results.reports.JsonFields.Counts;
import dev.shakedown.results.reports.ReportParts;
import dev.shakedown.results.statistics.ModelRate;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Json;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.util.RawValue;

/** Sweeps with their progress, alone and in lists. */
final class SweepViews {
    private final SweepStore store;
    private final ReportParts parts;
    private final ResultCache cache;
    private final ResultCache.Kind counts = new ResultCache.Kind("counts", 5, Duration.ofMillis(200), this::count);
    private final ResultCache.Kind spending =
            new ResultCache.Kind("spending", 20, Duration.ofMillis(700), this::spending);

    private final ResultCache.Kind rates = new ResultCache.Kind("rates", 20, Duration.ofMillis(700), this::rates);

    record Sweep(
            String id,
            @Nullable String name,
            StoredSweep.State status,
            @Nullable String stopReason,
            List<String> actions,
            Instant createdAt,
            @Nullable Instant endedAt,
            @JsonUnwrapped Scope scope,
            JsonNode counts,
            RawValue passRates,
            JsonNode spentUsd,
            JsonNode unpriced,
            @Nullable ActivityView activity) {}

    record Scope(
            List<String> suites,
            @Nullable String target,
            int tasks,
            long trials,
            List<NamedModel> models,
            Map<String, @Nullable Object> settings) {}

    record NamedModel(String name, boolean scripted) {}

    record NamedRate(String model, @JsonUnwrapped JsonFields.Rate rate) {}

    record Progress(double rate, Counts counts) {}

    record Spending(BigDecimal spentUsd, boolean unpriced) {}

    SweepViews(SweepStore store, ReportParts parts, ResultCache cache) {
        this.store = store;
        this.parts = parts;
        this.cache = cache;
    }

    PagedList list(RequestParameters parameters) throws InterruptedException {
        SweepDirectory.Filter filter = new SweepDirectory.Filter(
                parameters.choice("status", StoredSweep.State.class).orElse(null),
                parameters.text("model").orElse(null),
                parameters.search());
        return list(filter, parameters.numberCursor().orElse(Integer.MAX_VALUE), parameters.limit());
    }

    PagedList newest() throws InterruptedException {
        return list(SweepDirectory.Filter.ALL, Integer.MAX_VALUE, RequestParameters.DEFAULT_LIMIT);
    }

    Sweep describe(RequestedSweep subject) throws InterruptedException {
        StoredSweep sweep = subject.sweep();
        JsonNode progress = Json.MAPPER.readTree(cache.get(subject, counts));
        JsonNode spent = Json.MAPPER.readTree(cache.get(subject, spending));
        long ended = progress.path("counts")
                .valueStream()
                .mapToLong(JsonNode::asLong)
                .sum();
        double rate = progress.path("rate").asDouble();
        return new Sweep(
                sweep.id(),
                sweep.name(),
                sweep.status(),
                sweep.stopReason(),
                SweepEndpoints.actions(subject),
                sweep.createdAt(),
                sweep.endedAt(),
                scope(sweep, subject.liveness().suites()),
                progress.path("counts"),
                new RawValue(cache.get(subject, rates)),
                spent.path("spent_usd"),
                spent.path("unpriced"),
                subject.inProgress() ? ActivityView.of(store, subject, ended, rate) : null);
    }

    private Scope scope(StoredSweep sweep, List<String> suites) {
        List<NamedModel> models = sweep.models().stream()
                .map(model -> new NamedModel(model.name(), model.scripted()))
                .toList();
        StoredModel judge = sweep.settings().judge();
        Map<String, @Nullable Object> settings = sweep.settings().toJson();
        settings.put("judge", judge == null ? null : judge.name());
        return new Scope(suites, parts.targetName(sweep), sweep.tasks(), sweep.trials(), models, settings);
    }

    private PagedList list(SweepDirectory.Filter filter, int before, int limit) throws InterruptedException {
        SweepDirectory.Page<StoredSweep> page = store.directory().sweeps(filter, before, limit);
        List<Sweep> items = new ArrayList<>();
        for (RequestedSweep subject : RequestedSweep.of(store, page.items())) {
            items.add(describe(subject));
        }
        return PagedList.of(
                items,
                page.total(),
                page.more() && !page.items().isEmpty() ? page.items().getLast().number() : null);
    }

    private Progress count(RequestedSweep subject) throws InterruptedException {
        Map<TrialStatus, Long> ended = store.throughput().counts(subject.sweep());
        double rate = subject.inProgress() ? store.throughput().rate(subject.sweep()) : 0;
        return new Progress(rate, Counts.of(status -> ended.getOrDefault(status, 0L)));
    }

    private List<NamedRate> rates(RequestedSweep subject) throws InterruptedException {
        return ModelRate.of(store, subject.sweep()).stream()
                .map(each -> new NamedRate(each.model().name(), JsonFields.Rate.of(each.passRate())))
                .toList();
    }

    private Spending spending(RequestedSweep subject) throws InterruptedException {
        Collection<CallLedger.Account> accounts =
                store.ledger().accounts(subject.sweep()).values();
        return new Spending(
                accounts.stream().map(CallLedger.Account::cost).reduce(BigDecimal.ZERO, BigDecimal::add),
                accounts.stream().anyMatch(account -> account.unpriced() > 0));
    }
}
