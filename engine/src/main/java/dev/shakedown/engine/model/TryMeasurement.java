package dev.shakedown.engine.model;

import dev.shakedown.engine.model.limit.CallLimiter;
import dev.shakedown.spi.Measurement;
import dev.shakedown.spi.ModelReply;
import java.time.Duration;

/** The steps of one try at a call. A reply that is replayed from the journal has none. */
public sealed interface TryMeasurement extends Measurement {
    /** The name of the model. */
    String model();

    record Admitted(String model, CallLimiter limiter, Duration waited) implements TryMeasurement {}

    record Replied(String model, ModelReply reply) implements TryMeasurement {}

    /** @param throttled whether the provider refused it because of load */
    record Missed(String model, boolean throttled) implements TryMeasurement {}
}
