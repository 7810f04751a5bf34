package dev.shakedown.engine.store;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.util.Texts;
import io.vertx.sqlclient.Row;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A failure as the columns of a trial's row hold it. All are null for a trial that passed. */
record FailureColumns(
        @Nullable String blame,
        @Nullable String cause,
        @Nullable String reason,
        @Nullable String check,
        @Nullable String circumstance) {
    /** @param clean makes a text fit to store */
    static FailureColumns of(@Nullable Failure failure, UnaryOperator<String> clean) {
        if (failure == null) {
            return new FailureColumns(null, null, null, null, null);
        }
        return new FailureColumns(
                Texts.label(failure.blame()),
                Texts.label(failure.cause()),
                clean.apply(failure.reason()),
                failure.check() == null ? null : clean.apply(failure.check()),
                failure.circumstance() == null ? null : Texts.label(failure.circumstance()));
    }

    static @Nullable Failure read(Row row) {
        return read(row, "");
    }

    /** @param prefix of the columns' names */
    static @Nullable Failure read(Row row, String prefix) {
        String cause = row.getString(prefix + "cause");
        String circumstance = row.getString(prefix + "circumstance");
        return cause == null
                ? null
                : new Failure(
                        Texts.constant(FailureCause.class, cause),
                        row.getString(prefix + "reason"),
                        row.getString(prefix + "check_name"),
                        circumstance == null ? null : Texts.constant(Failure.Circumstance.class, circumstance));
    }
}
