package dev.shakedown.engine.model;

import dev.shakedown.spi.TokenUsage;
import dev.shakedown.util.input.InputNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * USD per million tokens.
 *
 * @param cacheWriteHour for cache entries that live an hour
 * @param request USD for each call
 * @param audioMinute USD for a minute of audio, where a transcription is billed by its length
 */
public record TokenPrice(
        BigDecimal input,
        BigDecimal output,
        BigDecimal cacheRead,
        BigDecimal cacheWrite,
        BigDecimal cacheWriteHour,
        BigDecimal request,
        BigDecimal audioMinute,
        @Nullable LongPrompt longPrompt) {

    /** The price of a whole call whose input has more tokens than this. */
    public record LongPrompt(int above, TokenPrice price) {
        static Optional<LongPrompt> read(InputNode node) {
            if (!node.allow("above", "price").isMapping()) {
                return Optional.empty();
            }
            int above =
                    node.get("above").required().integer(1, Integer.MAX_VALUE).orElse(1);
            return TokenPrice.read(node.get("price").required()).map(price -> new LongPrompt(above, price));
        }
    }

    /** Writes cost this much more than input at the providers that count them. */
    private static final BigDecimal WRITE_FACTOR = new BigDecimal("1.25");

    static Optional<TokenPrice> read(InputNode node) {
        node.allow(
                "input",
                "output",
                "cache_read",
                "cache_write",
                "cache_write_1h",
                "request",
                "audio_minute",
                "long_prompt");
        if (!node.isMapping()) {
            return Optional.empty();
        }
        BigDecimal input = rate(node.get("input").required(), BigDecimal.ZERO);
        return Optional.of(new TokenPrice(
                input,
                rate(node.get("output").required(), BigDecimal.ZERO),
                rate(node.get("cache_read"), input),
                rate(node.get("cache_write"), input.multiply(WRITE_FACTOR)),
                rate(node.get("cache_write_1h"), input.multiply(BigDecimal.TWO)),
                rate(node.get("request"), BigDecimal.ZERO),
                rate(node.get("audio_minute"), BigDecimal.ZERO),
                LongPrompt.read(node.get("long_prompt")).orElse(null)));
    }

    private static BigDecimal rate(InputNode node, BigDecimal otherwise) {
        Optional<BigDecimal> rate = node.number();
        if (rate.isPresent() && rate.get().signum() < 0) {
            node.problem("a price cannot be negative");
        }
        return rate.orElse(otherwise);
    }

    /** In the form that {@link #read} takes. */
    Map<String, Object> settings() {
        Map<String, Object> settings = new TreeMap<>(Map.of(
                "input", input,
                "output", output,
                "cache_read", cacheRead,
                "cache_write", cacheWrite,
                "cache_write_1h", cacheWriteHour,
                "request", request));
        if (audioMinute.signum() > 0) {
            settings.put("audio_minute", audioMinute);
        }
        if (longPrompt != null) {
            settings.put(
                    "long_prompt",
                    Map.of(
                            "above",
                            longPrompt.above(),
                            "price",
                            longPrompt.price().settings()));
        }
        return settings;
    }

    /** Each token is charged once, at the rate of its kind. */
    BigDecimal of(TokenUsage usage, long hourWriteTokens) {
        if (longPrompt != null && usage.inputTokens() > longPrompt.above()) {
            return longPrompt.price().of(usage, hourWriteTokens);
        }
        long fresh = Math.max(0, usage.inputTokens() - usage.cacheReadTokens() - usage.cacheWriteTokens());
        return times(input, fresh)
                .add(times(cacheRead, usage.cacheReadTokens()))
                .add(times(cacheWrite, usage.cacheWriteTokens() - hourWriteTokens))
                .add(times(cacheWriteHour, hourWriteTokens))
                .add(times(output, usage.outputTokens()))
                .add(request);
    }

    /** The cost if all input is of the dearest kind. */
    BigDecimal most(long inputTokens, long outputTokens, boolean hourWrites) {
        if (longPrompt != null && inputTokens > longPrompt.above()) {
            return longPrompt.price().most(inputTokens, outputTokens, hourWrites);
        }
        BigDecimal dearest = input.max(cacheRead).max(cacheWrite).max(hourWrites ? cacheWriteHour : input);
        return times(dearest, inputTokens).add(times(output, outputTokens)).add(request);
    }

    BigDecimal ofAudio(double seconds) {
        return audioMinute.multiply(BigDecimal.valueOf(seconds)).divide(BigDecimal.valueOf(60), MathContext.DECIMAL64);
    }

    boolean isFree() {
        return most(1, 1, true).add(audioMinute).signum() == 0;
    }

    private static BigDecimal times(BigDecimal rate, long tokens) {
        return rate.multiply(BigDecimal.valueOf(tokens, 6));
    }
}
