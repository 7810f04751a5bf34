package dev.shakedown.ui.web;

import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepDirectory;
import dev.shakedown.engine.store.SweepSettings;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.reports.HypervisorTargets;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Sweeps with their progress, alone and in lists. */
final class SweepViews {
    private final SweepStore store;
    private final ResultCache cache;
    private final ResultCache.Kind counts = new ResultCache.Kind("counts", 5, Duration.ofMillis(200), this::count);
    private final ResultCache.Kind spending =
            new ResultCache.Kind("spending", 20, Duration.ofMillis(700), this::spending);

    SweepViews(SweepStore store, ResultCache cache) {
        this.store = store;
        this.cache = cache;
    }

    JsonNode list(RequestParameters parameters) throws InterruptedException {
        SweepDirectory.Filter filter = new SweepDirectory.Filter(
                parameters.choice("status", StoredSweep.State.class).orElse(null),
                parameters.text("model").orElse(null),
                parameters.search());
        return list(filter, parameters.numberCursor().orElse(Integer.MAX_VALUE), parameters.limit());
    }

    JsonNode newest() throws InterruptedException {
        return list(SweepDirectory.Filter.ALL, Integer.MAX_VALUE, RequestParameters.DEFAULT_LIMIT);
    }

    ObjectNode describe(RequestedSweep subject) throws InterruptedException {
        StoredSweep sweep = subject.sweep();
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("id", sweep.id())
                .put("name", sweep.name())
                .put("status", Texts.label(sweep.status()))
                .put("stop_reason", sweep.stopReason())
                .putPOJO("actions", SweepEndpoints.actions(subject))
                .put("created_at", sweep.createdAt().toString())
                .put(
                        "ended_at",
                        sweep.endedAt() == null ? null : sweep.endedAt().toString())
                .putPOJO("suites", subject.vitals().suites())
                .put("target", HypervisorTargets.of(sweep).orElse(null))
                .put("tasks", sweep.tasks())
                .put("trials", sweep.trials());
        ArrayNode models = json.putArray("models");
        sweep.models()
                .forEach(model -> models.addObject().put("name", model.name()).put("scripted", model.scripted()));
        SweepSettings settings = sweep.settings();
        json.putObject("settings")
                .setAll(Json.MAPPER.<ObjectNode>valueToTree(settings.toJson()))
                .put("judge", settings.judge() == null ? null : settings.judge().name());
        JsonNode progress = Json.MAPPER.readTree(cache.get(subject, counts));
        json.set("counts", progress.path("counts"));
        json.setAll((ObjectNode) Json.MAPPER.readTree(cache.get(subject, spending)));
        if (!subject.moving()) {
            return json.putNull("activity");
        }
        long ended = progress.path("counts")
                .valueStream()
                .mapToLong(JsonNode::asLong)
                .sum();
        return json.set(
                "activity",
                ActivityView.of(store, subject, ended, progress.path("rate").asDouble()));
    }

    private JsonNode list(SweepDirectory.Filter filter, int before, int limit) throws InterruptedException {
        SweepDirectory.Page<StoredSweep> page = store.directory().sweeps(filter, before, limit);
        List<JsonNode> items = new ArrayList<>();
        for (RequestedSweep subject : RequestedSweep.of(store, page.items())) {
            items.add(describe(subject));
        }
        return PagedList.of(
                items,
                page.total(),
                page.more() && !page.items().isEmpty() ? page.items().getLast().number() : null);
    }

    private JsonNode count(RequestedSweep subject) throws InterruptedException {
        Map<TrialStatus, Long> ended = store.throughput().counts(subject.sweep());
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("rate", subject.moving() ? store.throughput().rate(subject.sweep()) : 0);
        json.putObject("counts")
                .put("passed", ended.getOrDefault(TrialStatus.PASSED, 0L))
                .put("failed", ended.getOrDefault(TrialStatus.FAILED, 0L))
                .put("errors", ended.getOrDefault(TrialStatus.ERROR, 0L))
                .put("skipped", ended.getOrDefault(TrialStatus.SKIPPED, 0L));
        return json;
    }

    private JsonNode spending(RequestedSweep subject) throws InterruptedException {
        Collection<CallLedger.Account> accounts =
                store.ledger().accounts(subject.sweep()).values();
        return Json.MAPPER
                .createObjectNode()
                .put(
                        "spent_usd",
                        accounts.stream().map(CallLedger.Account::cost).reduce(BigDecimal.ZERO, BigDecimal::add))
                .put("unpriced", accounts.stream().anyMatch(account -> account.unpriced() > 0));
    }
}
