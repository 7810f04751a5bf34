package dev.shakedown.engine.suite;

import dev.shakedown.util.Texts;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Takes the rows of a question file, whatever its format. */
interface QuestionRows {
    List<String> FIELDS = List.of("id", "prompt", "expected", "match", "solution", "choices", "system", "tags");

    /** The fields that may hold several values. */
    List<String> LISTS = List.of("expected", "choices", "tags");

    /** What published data sets call the required fields. The first that is there counts. */
    Map<String, List<String>> NAMES = Map.of(
            "prompt", List.of("prompt", "question", "input"), "expected", List.of("expected", "answer", "target"));

    /**
     * The maps may be reused after the call.
     *
     * @param fields by name in lower case; one that holds a list or an object is empty here
     * @param lists the fields that the format itself gives as lists
     */
    void add(int line, Map<String, String> fields, Map<String, List<String>> lists);

    /** @param line 0 for the whole file */
    void problem(int line, String message);

    /** The name that a field goes by among these, or else its own. */
    static String nameOf(String field, Collection<String> names) {
        for (String name : NAMES.getOrDefault(field, List.of())) {
            if (names.contains(name)) {
                return name;
            }
        }
        return field;
    }

    /** Says which required field is not among the names, and which of them may have been meant. */
    static String missing(String field, Collection<String> names) {
        return "'" + field + "' is missing"
                + names.stream()
                        .filter(name -> NearMisses.isMisspelling(name, field))
                        .findFirst()
                        .map(name -> "; is '" + name + "' a misspelling of it?")
                        .orElse(names.isEmpty() ? "" : "; found " + Texts.abridge(String.join(", ", names), 120));
    }
}
