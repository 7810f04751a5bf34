package dev.shakedown.engine.trial;

import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelRole;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells whether stored replies did the same things when they were played again. Tools may show other times, sizes and
 * random names, as long as the model made no use of those. They may not say other words, as a command does
 * that now fails, or no longer does.
 */
public final class ReplayDivergence {
    private static final Pattern VALUE = Pattern.compile("[\\p{L}\\p{N}]{3,}");
    private static final Pattern WORD = Pattern.compile("\\b\\p{L}\\p{Ll}{2,}\\b");
    /** How every shell tool ends its result. It is all that a quiet command shows of a failure. */
    private static final Pattern STATUS = Pattern.compile("(?m)\\[exit code -?\\d+]$");

    private static final Pattern ESCAPE = Pattern.compile("\\\\[nrt]");
    private static final Set<String> CALENDAR =
            Set.of("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec Mon Tue Wed Thu Fri Sat Sun".split(" ", -1));

    private ReplayDivergence() {}

    /** What the model was told by its tools and by anyone else, and what it then said. */
    private record Turn(String results, String told, String said) {}

    /** Empty if the second run stands for the first. */
    public static Optional<String> between(Transcript first, Transcript second) {
        List<Turn> then = turns(first);
        List<Turn> now = turns(second);
        Set<String> shownThen = new HashSet<>();
        Set<String> known = new HashSet<>(CALENDAR);
        for (int turn = 0; turn < Math.min(then.size(), now.size()); turn++) {
            Turn before = then.get(turn);
            Turn after = now.get(turn);
            if (!words(before.results()).equals(words(after.results()))
                    || !find(STATUS, before.results())
                            .toList()
                            .equals(find(STATUS, after.results()).toList())) {
                return Optional.of("its tool calls of turn " + turn + " now give another result");
            }
            find(VALUE, before.results()).forEach(shownThen::add);
            find(VALUE, after.results() + "\n" + after.told()).forEach(known::add);
            Optional<String> gone = find(VALUE, before.said())
                    .filter(value -> shownThen.contains(value) && !known.contains(value))
                    .findFirst();
            if (gone.isPresent()) {
                return Optional.of("the model used '" + gone.get() + "' from a tool's result, which now differs");
            }
            find(VALUE, before.said()).forEach(known::add);
        }
        return Optional.empty();
    }

    private static List<Turn> turns(Transcript transcript) {
        List<Turn> turns = new ArrayList<>();
        StringBuilder results = new StringBuilder();
        StringBuilder told = new StringBuilder();
        for (Transcript.Entry entry : transcript.entries()) {
            Message message = entry.message();
            if (entry.role() == ModelRole.JUDGE || entry.auxiliary()) {
                continue;
            }
            if (entry.reply() == null) {
                told.append(message.text()).append('\n');
                message.parts(MessagePart.ToolResult.class).forEach(result -> results.append(result.text() + "\n"));
                continue;
            }
            String calls = message.parts(MessagePart.ToolCall.class).stream()
                    .map(call -> ESCAPE.matcher(call.arguments()).replaceAll(" "))
                    .collect(Collectors.joining("\n"));
            turns.add(new Turn(results.toString(), told.toString(), calls.isEmpty() ? message.text() : calls));
            results.setLength(0);
            told.setLength(0);
        }
        // A trial that meets a limit ends with results that got no reply.
        if (!results.isEmpty()) {
            turns.add(new Turn(results.toString(), told.toString(), ""));
        }
        return turns;
    }

    private static Set<String> words(String results) {
        return find(WORD, results).filter(word -> !CALENDAR.contains(word)).collect(Collectors.toSet());
    }

    private static Stream<String> find(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(MatchResult::group);
    }
}
