package dev.shakedown.engine.model.limit;

import org.jspecify.annotations.Nullable;

/** The ceilings that the user declared for a model. Null means that there is none. */
public record DeclaredLimits(
        @Nullable Integer maxConcurrency,
        @Nullable Integer requestsPerMinute,
        @Nullable Integer tokensPerMinute) {
    public static final DeclaredLimits NONE = new DeclaredLimits(null, null, null);

    public DeclaredLimits {
        requirePositive("max_concurrency", maxConcurrency);
        requirePositive("requests_per_minute", requestsPerMinute);
        requirePositive("tokens_per_minute", tokensPerMinute);
    }

    public boolean isPaced() {
        return requestsPerMinute != null || tokensPerMinute != null;
    }

    /** The lower of each ceiling. */
    public DeclaredLimits within(DeclaredLimits other) {
        return new DeclaredLimits(
                lower(maxConcurrency, other.maxConcurrency),
                lower(requestsPerMinute, other.requestsPerMinute),
                lower(tokensPerMinute, other.tokensPerMinute));
    }

    private static @Nullable Integer lower(@Nullable Integer one, @Nullable Integer other) {
        return one == null || (other != null && other < one) ? other : one;
    }

    private static void requirePositive(String name, @Nullable Integer value) {
        if (value != null && value < 1) {
            throw new IllegalArgumentException(name + " must be at least 1, but is " + value);
        }
    }
}
