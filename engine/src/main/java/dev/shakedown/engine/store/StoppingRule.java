package dev.shakedown.engine.store;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Has a sweep run only until its question is decided.
 *
 * @param failUnder the pass rate that each model is held to; null if the question is which model leads
 * @param maxErrorRate the share of a model's trials that may be errors or skipped before nothing is decided about it
 */
public record StoppingRule(@Nullable Double failUnder, double maxErrorRate) {
    public StoppingRule {
        if ((failUnder != null && (failUnder < 0 || failUnder > 1)) || maxErrorRate < 0 || maxErrorRate > 1) {
            throw new IllegalArgumentException("a rate lies between 0 and 1");
        }
    }

    Map<String, @Nullable Object> toJson() {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("fail_under", failUnder);
        json.put("max_error_rate", maxErrorRate);
        return json;
    }

    static @Nullable StoppingRule parse(JsonNode json) {
        return json.isObject()
                ? new StoppingRule(
                        json.hasNonNull("fail_under") ? json.path("fail_under").asDouble() : null,
                        json.path("max_error_rate").asDouble())
                : null;
    }
}
