package dev.shakedown.engine.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.check.QuestionMatch;
import dev.shakedown.spi.Task;
import java.io.ByteArrayOutputStream;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;
import java.util.stream.IntStream;

/** Questions packed into one array of bytes, so that a large file costs little more than its text. */
final class PackedQuestions {
    /** An id, a prompt, a system message and a solution; then the lists of a {@link QuestionRow}. */
    private static final int FIELDS = 9;

    /** Ends each text, and never occurs in UTF-8. */
    private static final byte END = (byte) 0xFF;

    private final String suite;
    private final ByteArrayOutputStream text = new ByteArrayOutputStream();
    private final IntStream.Builder starts = IntStream.builder().add(0);
    private final List<QuestionMatch> matches = new ArrayList<>();

    PackedQuestions(String suite) {
        this.suite = suite;
    }

    void add(QuestionRow question) {
        for (String field : List.of(question.id(), question.prompt(), question.system(), question.solution())) {
            pack(List.of(field));
        }
        List.of(question.accepted(), question.choices(), question.tags(), question.earlier(), question.values())
                .forEach(this::pack);
        matches.add(question.match());
    }

    private void pack(List<String> field) {
        for (String item : field) {
            text.writeBytes(item.getBytes(UTF_8));
            text.write(END);
        }
        starts.add(text.size());
    }

    /** The given tasks and then the questions, each built when it is asked for. Call it once, last. */
    List<Task> appendedTo(List<Task> tasks, SharedChecks shared) {
        return new LazyTasks(
                suite, shared, tasks, text.toByteArray(), starts.build().toArray(), List.copyOf(matches));
    }

    private static final class LazyTasks extends AbstractList<Task> implements RandomAccess {
        private final String suite;
        private final SharedChecks shared;
        private final List<Task> first;
        private final byte[] text;
        private final int[] starts;
        private final List<QuestionMatch> matches;

        LazyTasks(
                String suite,
                SharedChecks shared,
                List<Task> first,
                byte[] text,
                int[] starts,
                List<QuestionMatch> matches) {
            this.suite = suite;
            this.shared = shared;
            this.first = first;
            this.text = text;
            this.starts = starts;
            this.matches = matches;
        }

        @Override
        public int size() {
            return first.size() + matches.size();
        }

        @Override
        public Task get(int index) {
            return index < first.size()
                    ? first.get(index)
                    : question(index - first.size()).asTask(suite, shared);
        }

        private QuestionRow question(int index) {
            return new QuestionRow(
                    field(index, 0).getFirst(),
                    field(index, 1).getFirst(),
                    field(index, 2).getFirst(),
                    field(index, 3).getFirst(),
                    field(index, 4),
                    field(index, 5),
                    field(index, 6),
                    field(index, 7),
                    field(index, 8),
                    matches.get(index));
        }

        private List<String> field(int question, int field) {
            int place = question * FIELDS + field;
            List<String> items = new ArrayList<>(1);
            for (int start = starts[place], at = start; at < starts[place + 1]; at++) {
                if (text[at] == END) {
                    items.add(new String(text, start, at - start, UTF_8));
                    start = at + 1;
                }
            }
            return List.copyOf(items);
        }
    }
}
