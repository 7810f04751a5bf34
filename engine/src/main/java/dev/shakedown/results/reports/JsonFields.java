package dev.shakedown.results.reports;

import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.TrialCounts;
import dev.shakedown.engine.store.TrialReview;
import dev.shakedown.results.statistics.ConfidenceInterval;
import dev.shakedown.results.statistics.PassRate;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.spi.TrialStatus;
import java.time.Instant;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Groups of fields that several JSON outputs have. */
public final class JsonFields {
    private JsonFields() {}

    public record ModelName(String model, boolean scripted) {
        public static ModelName of(StoredModel model) {
            return new ModelName(model.name(), model.scripted());
        }
    }

    public record Counts(long passed, long failed, long errors, long skipped) {
        public static Counts of(TrialCounts counts) {
            return new Counts(counts.passed(), counts.failed(), counts.errors(), counts.skipped());
        }

        public static Counts of(ToLongFunction<TrialStatus> count) {
            return new Counts(
                    count.applyAsLong(TrialStatus.PASSED),
                    count.applyAsLong(TrialStatus.FAILED),
                    count.applyAsLong(TrialStatus.ERROR),
                    count.applyAsLong(TrialStatus.SKIPPED));
        }
    }

    public record Rate(@Nullable Double passRate, ConfidenceInterval ci95) {
        public static Rate of(PassRate rate) {
            return new Rate(rate.rate(), new ConfidenceInterval(rate.low(), rate.high()));
        }
    }

    public record BlamedFailure(Blame blame, FailureCause cause, String reason) {
        public static @Nullable BlamedFailure of(@Nullable Failure failure) {
            return failure == null ? null : new BlamedFailure(failure.blame(), failure.cause(), failure.reason());
        }
    }

    public record CheckResult(String name, @Nullable Boolean passed, boolean decides, String detail) {
        public static List<CheckResult> of(TrialOutcome outcome) {
            return outcome.checks().stream()
                    .map(check -> new CheckResult(
                            check.name(),
                            check.verdict().passed(),
                            check.decides(),
                            check.verdict().detail()))
                    .toList();
        }
    }

    /** @param checksSay the status that the trial would have without it */
    public record ReviewFields(boolean passed, String why, Instant reviewedAt, TrialStatus checksSay) {
        public static @Nullable ReviewFields of(@Nullable TrialReview review) {
            return review == null
                    ? null
                    : new ReviewFields(review.passed(), review.why(), review.reviewedAt(), review.checkedStatus());
        }
    }
}
