package dev.shakedown.engine.store;

import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.util.Json;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a sweep was asked to do.
 *
 * @param concurrency the most trials under way at once
 * @param budget a cap in USD on the whole sweep, over all of its attempts
 * @param reuse the id of the sweep whose replies it takes where they fit
 * @param untilDecided null if every trial is to run
 */
public record SweepSettings(
        TrialRules rules,
        int repeats,
        int concurrency,
        @Nullable BigDecimal budget,
        @Nullable StoredModel judge,
        @Nullable String reuse,
        @Nullable StoppingRule untilDecided) {
    /** For a sweep that reuses no other's replies, and runs every trial. */
    public SweepSettings(
            TrialRules rules, int repeats, int concurrency, @Nullable BigDecimal budget, @Nullable StoredModel judge) {
        this(rules, repeats, concurrency, budget, judge, null, null);
    }

    public SweepSettings judgedBy(StoredModel other) {
        return new SweepSettings(rules, repeats, concurrency, budget, other, reuse, untilDecided);
    }

    /** As stored, and as reports show it. */
    public Map<String, @Nullable Object> toJson() {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("seed", rules.seed());
        json.put("hints", rules.hints());
        json.put("max_iterations", rules.maxIterations());
        if (rules.defaultTurns()) {
            json.put("default_turns", true);
        }
        if (rules.lastingShell()) {
            json.put("lasting_shell", true);
        }
        json.put("repeats", repeats);
        json.put("concurrency", concurrency);
        json.put("budget_usd", budget);
        json.put(
                "judge",
                judge == null
                        ? null
                        : Map.of("name", judge.name(), "scripted", judge.scripted(), "settings", judge.settings()));
        if (reuse != null) {
            json.put("reuse", reuse);
        }
        if (untilDecided != null) {
            json.put("until_decided", untilDecided.toJson());
        }
        return json;
    }

    static SweepSettings parse(String text) {
        JsonNode json = Json.MAPPER.readTree(text);
        JsonNode judge = json.path("judge");
        return new SweepSettings(
                new TrialRules(
                        json.path("seed").asLong(),
                        json.path("hints").asBoolean(),
                        json.path("max_iterations").asInt(),
                        json.path("lasting_shell").asBoolean(false),
                        json.path("default_turns").asBoolean(false)),
                json.path("repeats").asInt(),
                json.path("concurrency").asInt(),
                json.hasNonNull("budget_usd") ? json.path("budget_usd").asDecimal() : null,
                judge.isObject()
                        ? new StoredModel(
                                judge.path("name").asString(),
                                judge.path("scripted").asBoolean(),
                                JsonDocuments.object(judge.path("settings")))
                        : null,
                json.path("reuse").stringValue(null),
                StoppingRule.parse(json.path("until_decided")));
    }
}
