package dev.shakedown.engine.metrics;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.model.TryMeasurement;
import dev.shakedown.engine.model.limit.CallLimiter;
import dev.shakedown.spi.ModelReply;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.math.BigDecimal;
import java.util.function.ToDoubleFunction;

/** Calls to providers, and the limiters that admit them. */
final class ModelMetrics {
    private final MeterRegistry registry;
    private final LabelledMeters<CallMeters> models = new LabelledMeters<>(CallMeters::new);

    ModelMetrics(MeterRegistry registry) {
        this.registry = registry;
    }

    void record(TryMeasurement step) {
        models.of(step.model()).record(step);
    }

    private final class CallMeters {
        private final GaugeSources<CallLimiter> limiters = new GaugeSources<>();
        private final Tags tags;
        private final Counter replied;
        private final Counter throttled;
        private final Counter failed;
        private final Counter input;
        private final Counter output;
        private final Counter cost;
        private final Timer latency;
        private final Timer wait;

        CallMeters(String model) {
            tags = Tags.of("model", model);
            replied = calls("replied");
            throttled = calls("throttled");
            failed = calls("failed");
            input = tokens("input");
            output = tokens("output");
            cost = Counter.builder("model.cost.usd")
                    .description("What the replies cost, where that is known")
                    .tags(tags)
                    .register(registry);
            latency = HistogramBuckets.SLOW
                    .timer("model.latency", "Time in calls that were answered, without queueing")
                    .tags(tags)
                    .register(registry);
            wait = HistogramBuckets.SLOW
                    .timer("limiter.wait", "Time that calls waited for leave to be sent")
                    .tags(tags)
                    .register(registry);
            gauge("limiter.limit", "The most calls allowed in flight", CallLimiter.State::limit);
            gauge("limiter.in.flight", "Calls in flight", CallLimiter.State::inFlight);
            gauge("limiter.waiting", "Calls that wait for leave to be sent", CallLimiter.State::waiting);
            gauge(
                    "limiter.pace",
                    "Calls a second that the provider was found to accept; 0 while they are not paced",
                    state -> requireNonNullElse(state.rate(), 0.0));
        }

        void record(TryMeasurement step) {
            switch (step) {
                case TryMeasurement.Admitted admitted -> {
                    limiters.add(admitted.limiter());
                    wait.record(admitted.waited());
                }
                case TryMeasurement.Missed missed -> (missed.throttled() ? throttled : failed).increment();
                case TryMeasurement.Replied answer -> count(answer.reply());
            }
        }

        private void count(ModelReply reply) {
            replied.increment();
            latency.record(reply.latency());
            input.increment((double) reply.usage().inputTokens());
            output.increment((double) reply.usage().outputTokens());
            cost.increment(requireNonNullElse(reply.cost(), BigDecimal.ZERO).doubleValue());
        }

        private Counter calls(String ending) {
            return Counter.builder("model.calls")
                    .description("Requests sent to providers, retries included")
                    .tags(tags.and("ending", ending))
                    .register(registry);
        }

        private Counter tokens(String kind) {
            return Counter.builder("model.tokens")
                    .description("Tokens that providers counted")
                    .tags(tags.and("kind", kind))
                    .register(registry);
        }

        private void gauge(String name, String description, ToDoubleFunction<CallLimiter.State> reading) {
            Gauge.builder(name, () -> limiters.sum(limiter -> reading.applyAsDouble(limiter.state())))
                    .description(description)
                    .tags(tags)
                    .register(registry);
        }
    }
}
