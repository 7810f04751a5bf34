package dev.shakedown.plugin;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks a suite for tasks that are drawn from a seed, in place of its named ones.
 *
 * @param count how many for each level
 * @param faults in place of levels: each is a pattern for faults that are planted alone, or names joined by {@code +}
 */
public record TaskDraw(List<Integer> levels, int count, List<String> faults, long seed) {
    public static final int USUAL_COUNT = 12;

    private static final int MOST_LEVELS = 100;
    private static final int LARGEST_COUNT = 2_000;
    private static final Pattern RANGE = Pattern.compile("(\\d{1,3})(?:(?:\\.\\.|-)(\\d{1,3}))?");

    /**
     * @param levels as typed: each a number, or a range such as {@code 1..6}
     * @return empty if nothing is to be drawn
     * @throws UserError if the options do not go together
     */
    public static Optional<TaskDraw> of(List<String> levels, @Nullable Integer count, List<String> faults, long seed) {
        if (!levels.isEmpty() && !faults.isEmpty()) {
            throw new UserError("give levels to draw incidents from, or the faults to plant, and not both");
        }
        if (count != null && levels.isEmpty()) {
            throw new UserError("a number of incidents needs the levels to draw them from");
        }
        if (count != null && count > LARGEST_COUNT) {
            throw new UserError("at most " + Texts.count(LARGEST_COUNT, "incident") + " are drawn for each level");
        }
        if (levels.isEmpty() && faults.isEmpty()) {
            return Optional.empty();
        }
        List<Integer> numbers =
                levels.stream().flatMap(TaskDraw::range).distinct().sorted().toList();
        return Optional.of(new TaskDraw(numbers, requireNonNullElse(count, USUAL_COUNT), faults, seed));
    }

    private static Stream<Integer> range(String text) {
        Matcher range = RANGE.matcher(text.strip());
        if (range.matches()) {
            int first = Integer.parseInt(range.group(1));
            int last = Integer.parseInt(requireNonNullElse(range.group(2), range.group(1)));
            if (first >= 1 && first <= last && last <= MOST_LEVELS) {
                return IntStream.rangeClosed(first, last).boxed();
            }
        }
        throw new UserError(
                "a level is a number such as 3 or a range such as 1..6, not '" + Texts.abridge(text, 40) + "'");
    }
}
