package dev.shakedown.engine.suite;

import dev.shakedown.engine.check.LetteredOptions;
import dev.shakedown.engine.check.QuestionMatch;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.FieldNames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the question files of one suite. */
final class QuestionReader {
    /** A fault in how a file was made repeats on every line, and the first few say it all. */
    private static final int MOST_PROBLEMS = 20;

    private static final Map<String, QuestionMatch> MATCHES = Texts.byLabel(QuestionMatch.class);
    private static final Pattern BETWEEN_CHOICES = Pattern.compile("[|\\n]");
    private static final Pattern BETWEEN_TAGS = Pattern.compile("[,;|\\n]");

    /** A worked solution with its result on the last line, as GSM8K gives it. */
    private static final Pattern RESULT = Pattern.compile("\\n#### (-?[\\d,.]+)\\z");

    private final SnapshotFolder root;
    private final PackedQuestions questions;
    private final Set<String> earlierIds;
    private final Set<String> numbered = new HashSet<>();

    QuestionReader(SnapshotFolder root, List<String> taskIds, PackedQuestions questions) {
        this.root = root;
        this.questions = questions;
        this.earlierIds = new HashSet<>(taskIds);
    }

    /** @param prefix goes before each id */
    void read(String path, String prefix) {
        root.text(path).ifPresent(text -> {
            Source source = new Source(path, prefix);
            if (isTable(path)) {
                CsvRows.read(text, source);
            } else {
                JsonRows.read(text, source);
            }
            source.finish();
        });
    }

    private static boolean isTable(String path) {
        return SuiteLayout.extension(path).endsWith("sv");
    }

    /** The ids that are only a row's number, among the questions read so far. */
    Set<String> numbered() {
        return numbered;
    }

    private final class Source implements QuestionRows {
        private final String path;
        private final String prefix;
        private final Map<String, Integer> lines = new HashMap<>();
        private final Set<String> ignored = new TreeSet<>();
        private int count;
        private int problems;

        Source(String path, String prefix) {
            this.path = path;
            this.prefix = prefix;
        }

        @Override
        public void add(int line, Map<String, String> fields, Map<String, List<String>> lists) {
            count++;
            String given = fields.getOrDefault("id", "").strip();
            String id = prefix.concat(given.isEmpty() ? String.valueOf(count) : given);
            Integer earlier = lines.putIfAbsent(id, line);
            if (earlier != null || earlierIds.contains(id)) {
                problem(
                        line,
                        "the id '" + id + "' is already used "
                                + (earlier == null ? "in this suite" : "on line " + earlier)
                                + (given.isEmpty() ? "; a question without an id gets its number" : ""));
            } else if (given.indexOf('\n') >= 0) {
                problem(line, "an id must be one line of text");
            }
            if (given.isEmpty()) {
                numbered.add(id);
            }
            String promptName = QuestionRows.nameOf("prompt", fields.keySet());
            String expectedName = QuestionRows.nameOf("expected", fields.keySet());
            for (String name : fields.keySet()) {
                if (!FIELDS.contains(name)
                        && !name.isEmpty()
                        && !name.equals(promptName)
                        && !name.equals(expectedName)) {
                    ignored.add(name);
                }
            }
            if (lists.containsKey(promptName)) {
                problem(line, "'" + promptName + "' must be text, not a list");
                return;
            }
            String prompt = required(line, fields, promptName);
            QuestionMatch match = match(line, fields);
            List<String> accepted = accepted(line, fields, lists, expectedName, match);
            List<String> choices = list(fields, lists, "choices", BETWEEN_CHOICES);
            if (choices.size() == 1
                    && choices.contains(fields.getOrDefault("choices", "").strip())) {
                problem(line, "'choices' must be a list, such as [\"red\", \"green\"] or red | green");
            }
            verify(line, prompt, accepted, choices, match);
            List<String> tags = list(fields, lists, "tags", BETWEEN_TAGS).stream()
                    .flatMap(BETWEEN_TAGS::splitAsStream)
                    .map(String::strip)
                    .filter(tag -> !tag.isEmpty())
                    .distinct()
                    .toList();
            // In published data sets, "solution" is often the working, which need not hold the expected words.
            String solution = fields.getOrDefault("solution", "").strip();
            if (!solution.isEmpty() && match != QuestionMatch.REGEX && match != QuestionMatch.JUDGE) {
                ignored.add("solution");
                solution = "";
            }
            String system = fields.getOrDefault("system", "").strip();
            questions.add(new QuestionRow(id, prompt, system, solution, accepted, choices, tags, match));
        }

        /** Never empty. */
        private List<String> accepted(
                int line,
                Map<String, String> fields,
                Map<String, List<String>> lists,
                String name,
                QuestionMatch match) {
            List<String> listed = lists.get(name);
            if (listed != null) {
                if (listed.isEmpty() || listed.stream().anyMatch(String::isBlank)) {
                    problem(line, "'" + name + "' is empty, or holds an empty answer");
                    return List.of("");
                }
                return listed.stream().map(String::strip).toList();
            }
            String text = required(line, fields, name);
            if (match.isLiteral()) {
                return List.of(text);
            }
            Matcher result = RESULT.matcher(text);
            if (result.find()) {
                return List.of(result.group(1));
            }
            // A table has no other way to list texts. [1, 2] is one answer.
            boolean quoted = isTable(path) && (text.startsWith("[\"") || text.startsWith("['"));
            return quoted ? CellLists.bracketed(text).orElse(List.of(text)) : List.of(text);
        }

        private static List<String> list(
                Map<String, String> fields, Map<String, List<String>> lists, String name, Pattern separator) {
            List<String> items = lists.get(name);
            return (items == null ? CellLists.read(fields.getOrDefault(name, "").strip(), separator) : items)
                    .stream().map(String::strip).toList();
        }

        private void verify(int line, String prompt, List<String> accepted, List<String> choices, QuestionMatch match) {
            if (choices.size() > LetteredOptions.MOST) {
                problem(line, "'choices' has more options than there are letters");
                return;
            }
            boolean chosen = !choices.isEmpty() && (match == QuestionMatch.DEFAULT || match == QuestionMatch.CHOICE);
            for (String expected : accepted) {
                if (expected.isEmpty()) {
                    continue;
                }
                if (!chosen) {
                    match.problem(expected, prompt).ifPresent(problem -> problem(line, problem));
                } else if (new LetteredOptions(choices).named(expected).isEmpty()) {
                    problem(
                            line,
                            "'expected' must be the letter or text of one of the choices, not '"
                                    + Texts.abridge(expected, 60) + "'");
                }
            }
        }

        private String required(int line, Map<String, String> fields, String name) {
            String value = fields.get(name);
            if (value == null) {
                problem(line, QuestionRows.missing(name, new TreeSet<>(fields.keySet())));
                return "";
            }
            if (value.isBlank()) {
                problem(line, "'" + name + "' is empty");
            }
            return value.strip();
        }

        private QuestionMatch match(int line, Map<String, String> fields) {
            String name = FieldNames.fold(fields.getOrDefault("match", ""));
            if (name.isEmpty()) {
                fields.forEach((field, value) -> {
                    if (!FIELDS.contains(field)
                            && MATCHES.containsKey(value)
                            && NearMisses.isMisspelling(field, "match")) {
                        problem(line, "unknown field '" + field + "'; did you mean 'match'?");
                    }
                });
            } else if (!MATCHES.containsKey(name)) {
                problem(line, "unknown match '" + name + "'" + Texts.suggest(name, MATCHES.keySet()));
            }
            return MATCHES.getOrDefault(name, QuestionMatch.DEFAULT);
        }

        @Override
        public void problem(int line, String message) {
            if (++problems <= MOST_PROBLEMS) {
                root.problem(path, line, message);
            }
        }

        void finish() {
            if (problems > MOST_PROBLEMS) {
                root.problem(path, 0, "has " + Texts.count(problems, "problem") + "; the first ones follow");
            } else if (count == 0 && problems == 0) {
                root.problem(path, 0, "holds no question");
            }
            if (!ignored.isEmpty()) {
                root.problems()
                        .warn(
                                root.locate(path),
                                "these fields are ignored: " + Texts.abridge(String.join(", ", ignored), 300));
            }
            if (!prefix.isEmpty()) {
                earlierIds.addAll(lines.keySet());
            }
        }
    }
}
