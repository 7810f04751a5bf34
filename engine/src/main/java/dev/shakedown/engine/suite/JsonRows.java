package dev.shakedown.engine.suite;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.util.input.FieldNames;
import dev.shakedown.util.input.JsonList;
import dev.shakedown.util.input.PastedFences;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads JSON Lines. Each line is parsed on its own, so that a broken one hides no other. */
final class JsonRows {
    private JsonRows() {}

    static void read(String text, QuestionRows rows) {
        Map<String, String> fields = new HashMap<>();
        Map<String, List<String>> lists = new HashMap<>();
        int number = 0;
        for (int start = 0, end; start < text.length(); start = end + 1) {
            end = text.indexOf('\n', start);
            end = end < 0 ? text.length() : end;
            number++;
            String line = text.substring(start, end).strip();
            if (fields.isEmpty() && (line.equals("{") || line.startsWith("["))) {
                rows.problem(number, "must be JSON Lines: one whole object on each line, with no array around them");
                return;
            }
            if (PastedFences.startsWithOne(line)) {
                rows.problem(number, PastedFences.PROBLEM);
                return;
            }
            if (!line.isEmpty()) {
                fields.clear();
                lists.clear();
                Optional<String> problem = parse(line, fields, lists);
                if (problem.isPresent()) {
                    rows.problem(number, problem.get());
                } else {
                    rows.add(number, fields, lists);
                }
            }
        }
    }

    private static Optional<String> parse(String line, Map<String, String> fields, Map<String, List<String>> lists) {
        try (JsonParser parser = JsonList.open(line)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return Optional.of("must be a JSON object with 'prompt' and 'expected'");
            }
            while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
                String name = FieldNames.fold(parser.currentName());
                JsonToken token = parser.nextToken();
                boolean known = QuestionRows.FIELDS.contains(name);
                boolean listed = QuestionRows.LISTS.contains(name);
                if (token.isStructStart() && known && !listed) {
                    return Optional.of("'" + name + "' must be text, a number or a boolean, not "
                            + (token == JsonToken.START_ARRAY ? "a list" : "an object"));
                }
                String value = token.isStructStart() ? "" : requireNonNullElse(JsonList.scalar(parser), "");
                if (token.isStructStart() && !items(parser, name, lists) && listed) {
                    return Optional.of("'" + name + "' must be text or a list of texts");
                }
                if (fields.put(name, value) != null && known) {
                    return Optional.of("'" + name + "' is given twice");
                }
            }
            return parser.nextToken() == null ? Optional.empty() : Optional.of("holds more than one JSON value");
        } catch (JacksonException e) {
            return Optional.of("is not valid JSON: " + JsonList.explain(e));
        }
    }

    /** Reads to the end of a list or an object, and keeps it if it is a list of plain values. */
    private static boolean items(JsonParser parser, String name, Map<String, List<String>> lists) {
        boolean plain = parser.currentToken() == JsonToken.START_ARRAY;
        List<String> items = new ArrayList<>();
        while (plain && parser.nextToken() != JsonToken.END_ARRAY) {
            if (parser.currentToken().isStructStart()) {
                do {
                    parser.skipChildren();
                } while (parser.nextToken() != JsonToken.END_ARRAY);
                return false;
            }
            items.add(requireNonNullElse(JsonList.scalar(parser), ""));
        }
        parser.skipChildren();
        if (plain) {
            lists.put(name, items);
        }
        return plain;
    }
}
