package dev.shakedown.engine.model.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ModelParametersTest {
    @Test
    void onlyTheFieldItselfAsksForAnHourOfCache() {
        assertThat(cachesForAnHour(Map.of("cache_control", Map.of("type", "ephemeral", "ttl", "1h"))))
                .isTrue();
        assertThat(cachesForAnHour(Map.of("cache_control", Map.of("ttl", "5m"))))
                .isFalse();
        assertThat(cachesForAnHour(Map.of("user", "ttl=1h"))).isFalse();
    }

    private static boolean cachesForAnHour(Map<String, Object> extraBody) {
        return new ModelParameters(null, null, null, null, null, null, extraBody).cachesForAnHour();
    }
}
