package dev.shakedown.engine.model;

import dev.shakedown.engine.model.wire.DecodedResponse;
import dev.shakedown.engine.model.wire.ModelParameters;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.util.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Notices, from the input tokens that a server reports, that it read less than it was sent. Ollama does that in two
 * ways: it cuts one long message to the context's size, and it drops whole earlier turns, after which the count can be
 * as small as a stub server's constant. So a low count is believed only from a server that is known to count.
 * Thread-safe.
 */
final class TruncatedPromptDetector {
    /** So many different counts that each fit their prompt show that the server counts. */
    private static final int COUNTS_TO_TRUST = 3;

    private static final int SHORTEST_COUNTED_PROMPT = 16;
    private static final int SLACK = 16;
    private static final int SMALLEST_CONTEXT = 2_048;
    private static final int SMALLEST_OLLAMA_DEFAULT = 4_096;

    /** A request, bounds on its size, and what the server said of it. */
    record Reading(ModelRequest request, long least, long most, TokenUsage usage, String server, boolean ollama) {
        static Reading of(ModelRequest request, ModelParameters params, DecodedResponse.Answer answer) {
            long least = 0;
            for (Message message : request.messages()) {
                least += TokenBounds.least(message);
            }
            long most = TokenBounds.most(request, params);
            return new Reading(
                    request,
                    least,
                    most,
                    answer.usage(),
                    answer.servedBy(),
                    answer.fingerprint().equals("fp_ollama"));
        }

        /** Generous, since gateways differ on whether the input includes the cache. */
        long counted() {
            return usage.inputTokens() + usage.cacheReadTokens() + usage.cacheWriteTokens();
        }

        boolean isPlausible() {
            return least >= SHORTEST_COUNTED_PROMPT && usage.inputTokens() >= least && usage.inputTokens() <= most;
        }
    }

    private final boolean ollama;
    private final Set<Long> plausibleCounts = ConcurrentHashMap.newKeySet();
    private final AtomicLong largest = new AtomicLong();
    private final AtomicLong unseenInput = new AtomicLong();

    TruncatedPromptDetector(boolean ollama) {
        this.ollama = ollama;
    }

    /** The most by which the server has passed {@link TokenBounds#most}, as one that adds a prompt of its own does. */
    long unseenInput() {
        return unseenInput.get();
    }

    /**
     * @param previous the same trial's last reading
     * @return the reason, if the prompt was cut
     */
    Optional<String> check(Reading reading, @Nullable Reading previous) {
        long input = reading.usage().inputTokens();
        if (input == 0) {
            return Optional.empty();
        }
        unseenInput.accumulateAndGet(input - reading.most(), Math::max);
        boolean isOllama = ollama || reading.ollama();
        boolean fillsContext = largest.getAndAccumulate(input, Math::max) <= input
                && input >= SMALLEST_CONTEXT
                && Long.bitCount(input) == 1;
        long least = reading.least();
        boolean fell = false;
        if (previous != null && previous.isPlausible() && continues(reading, previous)) {
            long added = least - previous.least();
            least = Math.max(least, previous.usage().inputTokens() + added);
            fell = input < previous.usage().inputTokens();
        }
        boolean counts = isOllama || fillsContext || fell || plausibleCounts.size() >= COUNTS_TO_TRUST;
        if (counts && reading.counted() + SLACK < least) {
            return Optional.of(reason(input, "of at least " + String.format(Locale.ROOT, "%,d", least)));
        }
        if (isOllama && fillsContext && input >= SMALLEST_OLLAMA_DEFAULT && input <= reading.most()) {
            return Optional.of(reason(input, "exactly the size of a context"));
        }
        if (reading.isPlausible() && plausibleCounts.size() < COUNTS_TO_TRUST) {
            plausibleCounts.add(input);
        }
        return Optional.empty();
    }

    /** Whether the count must have grown. Providers drop old reasoning by design, and hosts differ in templates. */
    private static boolean continues(Reading reading, Reading previous) {
        List<Message> before = previous.request().messages();
        List<Message> now = reading.request().messages();
        return now.size() > before.size()
                && reading.server().equals(previous.server())
                && reading.request().tools().equals(previous.request().tools())
                && now.subList(0, before.size()).equals(before)
                && before.stream()
                        .flatMap(message -> message.parts().stream())
                        .noneMatch(part -> part instanceof MessagePart.Reasoning
                                || part instanceof MessagePart.Image
                                || (part instanceof MessagePart.Text text && TokenBounds.hasTags(text)));
    }

    private static String reason(long input, String comparison) {
        return "the server cut the prompt without saying so: it read " + Texts.count(input, "token") + ", " + comparison
                + "; give it a larger context (for Ollama, OLLAMA_CONTEXT_LENGTH)";
    }
}
