package dev.shakedown.ui.web;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.SweepRequest;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.UserError;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs sweeps for the service. It is called from many threads, may block, and refuses with a {@link UserError}. */
public interface SweepOperator {
    /** A model that clients may name. Prices are in USD for a million tokens. */
    record Offer(
            String name,
            boolean scripted,
            @JsonProperty("default") boolean byDefault,
            @Nullable String provider,
            @Nullable String id,
            @Nullable BigDecimal inputPrice,
            @Nullable BigDecimal outputPrice) {}

    /**
     * A sweep that a client asks for. Its suites and models are among those on offer.
     *
     * @param tasks patterns; none selects all
     */
    record Request(@Nullable String name, List<String> suites, List<String> tasks, SweepRequest order) {}

    /** A null keeps what the sweep has. */
    record Resumption(
            boolean retryErrors,
            @Nullable Integer concurrency,
            @Nullable BigDecimal budget) {
        public static final Resumption PLAIN = new Resumption(false, null, null);
    }

    List<String> suiteNames();

    /** One of those on offer. It refuses a suite that is not valid. */
    Suite suite(String name);

    List<Offer> models();

    /** False if workers run the trials, so that what this machine lacks is no obstacle. */
    boolean runsTrialsHere();

    /** Stores and starts nothing. */
    SweepPlan plan(Request request) throws InterruptedException;

    /** Returns once the sweep is stored and held. It then runs by itself. */
    StoredSweep start(Request request) throws InterruptedException;

    /** Takes up a sweep that no process holds, and returns as {@link #start} does. */
    void resume(StoredSweep sweep, Resumption how) throws InterruptedException;
}
