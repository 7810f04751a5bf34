package dev.shakedown.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.wire.ApiError;
import dev.shakedown.testing.QuickTier;
import io.vertx.core.MultiMap;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuickTier
class RetryHintsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            retry-after-ms    | 12.5                          | {}                                      | 13
            Retry-After       | 65                            | {}                                      | 65000
            Retry-After       | Thu, 01 Jan 2026 00:01:30 GMT | {}                                      | 90000
            Retry-After       | -5                            | {}                                      |
            Retry-After       | NaN                           | {}                                      |
            Retry-After       | soon, maybe                   | {}                                      |
            X-RateLimit-Reset | 1767225602000                 | {}                                      | 2000
            X-RateLimit-Reset | 1767225603                    | {}                                      | 3000
            X-RateLimit-Reset | 4                             | {}                                      | 4000
            Other             | 1                             | {"details":[{"retryDelay":"34s"}]}      | 34000
            Other             | 1                             | {"message":"Please try again in 1m2s."} | 62000
            """)
    void readsTheWaitAgainstTheServersClock(String header, String value, String body, Long millis) {
        MultiMap headers =
                MultiMap.caseInsensitiveMultiMap().add(header, value).add("Date", "Thu, 01 Jan 2026 00:00:00 GMT");

        assertThat(RetryHints.read(headers, ApiError.of(429, body), Instant.EPOCH))
                .isEqualTo(Optional.ofNullable(millis).map(Duration::ofMillis));
    }
}
