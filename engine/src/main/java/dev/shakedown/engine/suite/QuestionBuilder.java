package dev.shakedown.engine.suite;

import dev.shakedown.engine.check.LetteredOptions;
import dev.shakedown.engine.check.QuestionMatch;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.FieldNames;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a question of one row, whose fields have their usual names. */
final class QuestionBuilder {
    private static final Map<String, QuestionMatch> MATCHES = Texts.byLabel(QuestionMatch.class);
    private static final Pattern BETWEEN_CHOICES = Pattern.compile("[|\\n]");
    private static final Pattern BETWEEN_TAGS = Pattern.compile("[,;|\\n]");

    /** A worked solution with its result at the end, as GSM8K gives it. */
    private static final Pattern RESULT = Pattern.compile("\\s#### (-?[\\d,.]+)\\z");

    private final Map<String, Object> fields;
    private final boolean table;
    private final Consumer<String> problem;
    private final Supplier<Optional<Integer>> firstNumber;
    private final String promptName;
    private final String expectedName;
    private boolean solutionIgnored;

    /**
     * @param table whether a list can only be written within a text
     * @param firstNumber as in {@link PublishedAnswers#firstNumber}
     */
    QuestionBuilder(
            Map<String, Object> fields,
            boolean table,
            Consumer<String> problem,
            Supplier<Optional<Integer>> firstNumber) {
        this.fields = fields;
        this.table = table;
        this.problem = problem;
        this.firstNumber = firstNumber;
        promptName = QuestionRows.nameOf("prompt", fields.keySet());
        expectedName = QuestionRows.nameOf("expected", fields.keySet());
    }

    /**
     * @param expects false if only the suite's checks grade it
     * @param variables the fields that those checks use
     * @param written the row as its file has it
     */
    QuestionRow build(String id, boolean expects, List<String> variables, Map<String, Object> written) {
        ChatPrompt chat = fields.get(promptName) instanceof List<?> messages
                ? ChatPrompt.read(promptName, messages)
                : new ChatPrompt("", List.of(), text(promptName), "");
        if (chat.prompt().isEmpty()) {
            reportAbsent(promptName);
        }
        QuestionMatch match = match();
        List<String> choices = choices(fields);
        if (choices.size() == 1 && fields.get("choices") instanceof String cell && choices.contains(cell.strip())) {
            problem.accept("'choices' must be a list, such as [\"red\", \"green\"] or red | green");
        }
        List<String> accepted = expects ? accepted(match, choices, chat.reply()) : List.of();
        verify(chat.prompt(), accepted, choices, match);
        LetteredOptions listed = LetteredOptions.listedIn(choices.isEmpty() ? "" : chat.prompt());
        // The check finds such options in the prompt.
        boolean inPrompt = !fields.containsKey("expected")
                && isChosen(choices, match)
                && listed.texts().equals(choices);
        List<String> tags = list(fields, "tags", BETWEEN_TAGS).stream()
                .flatMap(BETWEEN_TAGS::splitAsStream)
                .map(String::strip)
                .filter(tag -> !tag.isEmpty())
                .distinct()
                .toList();
        // In published data sets, "solution" is often the working, which need not hold the expected words.
        String solution = text("solution");
        solutionIgnored =
                !solution.isEmpty() && expects && match != QuestionMatch.REGEX && match != QuestionMatch.JUDGE;
        String system = Stream.of(text("system"), chat.system())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n\n"));
        List<String> values = variables.stream()
                .map(name -> name.equals(SharedChecks.EXPECTED) && expects
                        ? accepted.getFirst()
                        : QuestionFields.shown(name, QuestionMapping.value(name, written)))
                .toList();
        return new QuestionRow(
                id,
                chat.prompt(),
                system,
                solutionIgnored ? "" : solution,
                inPrompt
                        ? accepted.stream()
                                .map(name -> listed.named(name).orElse(name))
                                .toList()
                        : accepted,
                inPrompt ? List.of() : choices,
                tags,
                chat.earlier(),
                values,
                match);
    }

    /** The fields that the question was built without. */
    Stream<String> ignored() {
        return fields.keySet().stream()
                .filter(name -> QuestionRows.FIELDS.contains(name)
                        ? name.equals("solution") && solutionIgnored
                        : !name.isEmpty() && !name.equals(promptName) && !name.equals(expectedName));
    }

    /** Empty if the field is missing. */
    String text(String name) {
        Object value = fields.getOrDefault(name, "");
        if (value instanceof String text) {
            return text.strip();
        }
        throw new RowProblem("'" + name + "' must be text, a number or a boolean, not "
                + (value instanceof List ? "a list" : "an object"));
    }

    static List<String> choices(Map<String, Object> fields) {
        return list(fields, "choices", BETWEEN_CHOICES);
    }

    private static List<String> list(Map<String, Object> fields, String name, Pattern separator) {
        Object value = fields.getOrDefault(name, "");
        return value instanceof String cell
                ? CellLists.read(cell.strip(), separator).stream()
                        .map(String::strip)
                        .toList()
                : QuestionFields.texts(value)
                        .orElseThrow(() -> new RowProblem("'" + name + "' must be text or a list of texts"));
    }

    /** Never empty. */
    private List<String> accepted(QuestionMatch match, List<String> choices, String reply) {
        if (!(fields.getOrDefault(expectedName, reply) instanceof String value)) {
            List<String> listed = list(fields, expectedName, BETWEEN_CHOICES);
            if (listed.isEmpty() || listed.contains("")) {
                problem.accept("'" + expectedName + "' is empty, or holds an empty answer");
                return List.of("");
            }
            return listed;
        }
        String text = value.strip();
        if (text.isEmpty()) {
            reportAbsent(expectedName);
        }
        Matcher result = RESULT.matcher(text);
        boolean asWritten = match == QuestionMatch.REGEX || (match.isLiteral() && fields.containsKey("expected"));
        if (!asWritten && result.find()) {
            return List.of(result.group(1));
        }
        if (match.isLiteral()) {
            return List.of(text);
        }
        // A table has no other way to list texts. [1, 2] is one answer.
        if (table && (text.startsWith("[\"") || text.startsWith("['"))) {
            return CellLists.bracketed(text).orElse(List.of(text));
        }
        return List.of(fields.containsKey("expected") ? text : published(text, match, choices));
    }

    private String published(String answer, QuestionMatch match, List<String> choices) {
        if (choices.isEmpty() && match == QuestionMatch.DEFAULT && PublishedAnswers.isWorking(answer)) {
            throw new RowProblem(
                    "the answer holds working or prose, which no reply would match. Under 'questions' in a suite.yaml,"
                            + " pick out the result with 'expected: {field: ..., regex: ...}', or set 'match: judge'");
        }
        if (choices.isEmpty() || match == QuestionMatch.NUMBER || !PublishedAnswers.isNumber(answer)) {
            return answer;
        }
        return firstNumber
                .get()
                .map(first -> {
                    int position = Integer.parseInt(answer) - first;
                    if (position < 0 || position >= choices.size()) {
                        throw new RowProblem("there is no option " + answer + " among " + choices.size()
                                + " that count from " + first);
                    }
                    return match == QuestionMatch.JUDGE ? choices.get(position) : LetteredOptions.letter(position);
                })
                .orElse(answer);
    }

    private void verify(String prompt, List<String> accepted, List<String> choices, QuestionMatch match) {
        if (choices.size() > LetteredOptions.MOST) {
            problem.accept("'choices' has more options than there are letters");
            return;
        }
        for (String expected : accepted) {
            if (expected.isEmpty()) {
                continue;
            }
            if (!isChosen(choices, match)) {
                match.problem(expected, prompt).ifPresent(problem);
            } else if (new LetteredOptions(choices).named(expected).isEmpty()) {
                problem.accept("'expected' must be the letter or text of one of the choices, not '"
                        + Texts.abridge(expected, 60) + "'");
            }
        }
    }

    private static boolean isChosen(List<String> choices, QuestionMatch match) {
        return !choices.isEmpty() && (match == QuestionMatch.DEFAULT || match == QuestionMatch.CHOICE);
    }

    private void reportAbsent(String name) {
        problem.accept(
                fields.containsKey(name)
                        ? "'" + name + "' is empty"
                        : QuestionRows.missing(name, new TreeSet<>(fields.keySet())));
    }

    private QuestionMatch match() {
        String name = FieldNames.fold(text("match"));
        if (name.isEmpty()) {
            fields.forEach((field, value) -> {
                if (!QuestionRows.FIELDS.contains(field)
                        && value instanceof String text
                        && MATCHES.containsKey(text)
                        && NearMisses.isMisspelling(field, "match")) {
                    problem.accept("unknown field '" + field + "'; did you mean 'match'?");
                }
            });
        } else if (!MATCHES.containsKey(name)) {
            problem.accept("unknown match '" + name + "'" + Texts.suggest(name, MATCHES.keySet()));
        }
        return MATCHES.getOrDefault(name, QuestionMatch.DEFAULT);
    }
}
