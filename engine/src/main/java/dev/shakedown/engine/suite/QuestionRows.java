package dev.shakedown.engine.suite;

import dev.shakedown.util.Texts;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Takes the rows of a question file, whatever its format. */
interface QuestionRows {
    List<String> FIELDS = List.of("id", "prompt", "expected", "match", "solution", "choices", "system", "tags");

    /** What published data sets call the required fields. The first that is there counts. */
    Map<String, List<String>> NAMES = Map.of(
            "prompt", List.of("prompt", "question", "input", "problem", "query", "messages"),
            "expected",
                    List.of(
                            "expected",
                            "answer",
                            "target",
                            "ideal",
                            "answerkey",
                            "ground_truth",
                            "best answer",
                            "best_answer"));

    /** The fields by which a table's header is known. */
    List<String> required();

    /** The names of the columns of a table that has no header; empty if it should have one. */
    List<String> columns();

    /** @param fields by name in lower case, to keep and change; each is a text, or a list or map of such values */
    void add(int line, Map<String, Object> fields);

    /** @param line 0 for the whole file */
    void problem(int line, String message);

    static boolean isKnown(String name) {
        return FIELDS.contains(name) || NAMES.values().stream().anyMatch(names -> names.contains(name));
    }

    /** The name that a field goes by among these, or else its own. */
    static String nameOf(String field, Collection<String> names) {
        for (String name : NAMES.getOrDefault(field, List.of())) {
            if (names.contains(name)) {
                return name;
            }
        }
        return names.stream()
                .filter(name -> QuestionFields.plainName(name).equals(QuestionFields.plainName(field)))
                .findFirst()
                .orElse(field);
    }

    /** Says which required field is not among the names, and which of them may have been meant. */
    static String missing(String field, Collection<String> names) {
        return "'" + field + "' is missing"
                + names.stream()
                        .filter(name -> NearMisses.isMisspelling(name, field))
                        .findFirst()
                        .map(name -> "; is '" + name + "' a misspelling of it?")
                        .orElse(
                                names.isEmpty()
                                        ? ""
                                        : "; found " + Texts.abridge(String.join(", ", names), 120)
                                                + ". 'questions' in a suite.yaml can map other names");
    }
}
