package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a stored reply answers a request, although the trial's commands have run at another time. What a tool
 * prints may differ in the values that change by themselves, unless the reply repeats one: then it rests on that value.
 * It serves one trial, and is not thread-safe.
 */
final class ReplayKeys {
    private static final String DAY = "(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? ";
    private static final String MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)";

    /** Keys are stored, so a change here makes older replies match only the very same request. */
    private static final Pattern CHANGING = Pattern.compile("(?<![0-9])(?=[0-9A-Za-z])(?:"
            + String.join(
                    "|",
                    // Times of day, and dates as ls, date, git, HTTP and ISO 8601 write them.
                    "\\d\\d?:\\d\\d(?::\\d\\d(?:[.,]\\d+)?)?(?: [AP]M)?(?!\\d)",
                    "\\d{4}-\\d\\d-\\d\\d",
                    "(?:" + DAY + ")?(?:" + MONTH + " +\\d\\d?\\b|\\d\\d[ /]" + MONTH + "\\b)",
                    "20\\d{6}(?:[T_-]?\\d{6})?(?!\\d)",
                    // Seconds since 1970, and how long something took.
                    "[12]\\d{9}(?:\\.?\\d{3,9})?\\b",
                    "(?:\\d+m(?:in )?)?\\d+(?:\\.\\d+)? ?(?:[mµn]?s|seconds?|minutes? ago|min ago|[kMG]B/s)\\b",
                    // The hashes of commits, which cover their times, and what the system picks for a file or a
                    // process.
                    "\\b[0-9a-f]{7,64}\\b(?<=[a-f][0-9]{0,63})",
                    "\\d{7}(?=\\] )|(?m:^)\\d{7}(?= )",
                    "\\btmp\\.[0-9A-Za-z]{10}\\b",
                    "(?:Inode: |PID: |[pug]id=|groups=|[UG]id: \\()\\s*\\d+ *")
            + ")");

    /** A reply may shorten a value, as 09:30 does 09:30:12. */
    private static final int SHORTEST_QUOTATION = 5;

    /** Each request repeats all the results before it. */
    private final Map<String, List<MatchResult>> changingValues = new HashMap<>();

    boolean answers(CallLedger.Entry stored, ModelRole role, ModelRequest request) {
        return stored.requestHash().equals(hash(role, request))
                || (stored.replayKey() != null && stored.replayKey().equals(keyOf(role, request, stored.reply())));
    }

    /** The hash of the request without the changing values that the reply does not repeat. Null if there are none. */
    @Nullable
    String keyOf(ModelRole role, ModelRequest request, ModelReply reply) {
        String said = reply.message().text()
                + reply.message().parts(MessagePart.ToolCall.class).stream()
                        .map(MessagePart.ToolCall::arguments)
                        .collect(Collectors.joining());
        List<Message> messages = new ArrayList<>();
        for (Message message : request.messages()) {
            messages.add(new Message(
                    message.speaker(),
                    message.parts().stream()
                            .map(part -> part instanceof MessagePart.ToolResult result
                                    ? new MessagePart.ToolResult(
                                            result.callId(), mask(result.text(), said), result.error())
                                    : part)
                            .toList()));
        }
        return messages.equals(request.messages())
                ? null
                : hash(role, new ModelRequest(messages, request.tools(), request.auxiliary(), null));
    }

    private String mask(String result, String said) {
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (MatchResult value : changingValues.computeIfAbsent(
                result, text -> CHANGING.matcher(text).results().toList())) {
            String start = result.substring(value.start(), Math.min(value.end(), value.start() + SHORTEST_QUOTATION));
            if (!said.contains(start)) {
                masked.append(result, copied, value.start()).append('\0');
                copied = value.end();
            }
        }
        return masked.append(result, copied, result.length()).toString();
    }

    private static String hash(ModelRole role, ModelRequest request) {
        return HexFormat.of().formatHex(StoredTrialJournal.hash(role, request));
    }
}
