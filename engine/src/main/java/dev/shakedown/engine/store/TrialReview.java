package dev.shakedown.engine.store;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.TrialStatus;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A person's verdict on a trial.
 *
 * @param checked why the trial does not pass by its checks, or null if it does
 */
public record TrialReview(
        boolean passed,
        String why,
        Instant reviewedAt,
        @Nullable Failure checked) {
    public TrialStatus checkedStatus() {
        return checked == null ? TrialStatus.PASSED : checked.status();
    }
}
