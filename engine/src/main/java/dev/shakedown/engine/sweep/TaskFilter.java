package dev.shakedown.engine.sweep;

import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.Texts;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Narrows some tasks down by their tags, and then to a sample.
 *
 * @param tags a task needs one of them; none selects all
 * @param sample how many tasks to keep at most; null for all
 */
public record TaskFilter(List<String> tags, @Nullable Integer sample, long seed) {
    /**
     * The tasks stay in their order, and are still built on demand.
     *
     * @throws UserError if no task has one of the tags
     */
    public List<Task> apply(List<Task> tasks) {
        if (tags.isEmpty() && sample == null) {
            return tasks;
        }
        List<Integer> positions = tagged(tasks);
        return TaskSelection.onDemand(sample == null ? positions : sampled(tasks, positions, sample), tasks::get);
    }

    private List<Integer> tagged(List<Task> tasks) {
        if (tags.isEmpty()) {
            return IntStream.range(0, tasks.size()).boxed().toList();
        }
        Set<String> known = new TreeSet<>();
        List<Integer> positions = new ArrayList<>();
        for (int position = 0; position < tasks.size(); position++) {
            List<String> own = tasks.get(position).tags();
            known.addAll(own);
            if (own.stream().anyMatch(tags::contains)) {
                positions.add(position);
            }
        }
        for (String tag : tags) {
            if (!known.contains(tag)) {
                throw new UserError("no task has the tag '" + tag + "'"
                        + (known.isEmpty() ? ", or any other" : Texts.suggest(tag, known)));
            }
        }
        return positions;
    }

    /** Each task draws its own number, so a larger sample holds a smaller one, and a new task displaces one at most. */
    private List<Integer> sampled(List<Task> tasks, List<Integer> positions, int size) {
        record Draw(int position, long number) {}
        return positions.stream()
                .map(position -> new Draw(
                        position,
                        ByteBuffer.wrap(Hashes.of(
                                        Long.toString(seed), tasks.get(position).id(), "sample"))
                                .getLong()))
                .sorted(Comparator.comparingLong(Draw::number))
                .limit(size)
                .map(Draw::position)
                .sorted()
                .toList();
    }
}
