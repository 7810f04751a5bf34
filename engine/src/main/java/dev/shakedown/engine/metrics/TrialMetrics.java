package dev.shakedown.engine.metrics;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Texts;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** Trials by model, outcome and blame. */
final class TrialMetrics {
    private final MeterRegistry registry;
    private final LabelledMeters<TrialMeters> models = new LabelledMeters<>(TrialMeters::new);

    TrialMetrics(MeterRegistry registry) {
        this.registry = registry;
    }

    TrialEvent.Listener listener(SweepPlan plan) {
        List<TrialMeters> meters = plan.contestants().stream()
                .map(contestant -> models.of(contestant.name()))
                .toList();
        return event -> meters.get(event.key().model()).on(event);
    }

    /** Every counter starts at zero, since a rate misses the first step of a series that appears later. */
    private final class TrialMeters {
        private final LongAdder running = new LongAdder();
        private final Map<Blame, Counter> blamed = new EnumMap<>(Blame.class);
        private final Counter passed;
        private final Counter skipped;
        private final Timer duration;

        TrialMeters(String model) {
            passed = ended(model, TrialStatus.PASSED, "none");
            skipped = ended(model, TrialStatus.SKIPPED, Texts.label(Blame.ENVIRONMENT));
            for (Blame blame : Blame.values()) {
                blamed.put(
                        blame,
                        ended(
                                model,
                                blame == Blame.MODEL ? TrialStatus.FAILED : TrialStatus.ERROR,
                                Texts.label(blame)));
            }
            Gauge.builder("trials.running", running::sum)
                    .description("Trials under way")
                    .tag("model", model)
                    .register(registry);
            duration = HistogramBuckets.SLOW
                    .timer("trial.duration", "From a trial's start to its result")
                    .tag("model", model)
                    .register(registry);
        }

        void on(TrialEvent event) {
            if (event instanceof TrialEvent.Started) {
                running.increment();
            } else if (event instanceof TrialEvent.Abandoned) {
                running.decrement();
            } else if (event instanceof TrialEvent.Finished finished) {
                running.decrement();
                duration.record(finished.result().elapsed());
                counter(finished.result().outcome()).increment();
            }
        }

        private Counter counter(TrialOutcome outcome) {
            Failure failure = outcome.failure();
            if (failure == null) {
                return passed;
            }
            return failure.status() == TrialStatus.SKIPPED ? skipped : requireNonNull(blamed.get(failure.blame()));
        }

        private Counter ended(String model, TrialStatus status, String blame) {
            return Counter.builder("trials")
                    .description("Trials that got a result")
                    .tags("model", model, "outcome", Texts.label(status), "blame", blame)
                    .register(registry);
        }
    }
}
