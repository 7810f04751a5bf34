package dev.shakedown.engine.suite;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.util.input.FieldNames;
import dev.shakedown.util.input.JsonList;
import dev.shakedown.util.input.PastedFences;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads JSON Lines, one array of objects, or an object that holds such an array. */
final class JsonRows {
    /** The keys under which published files keep their rows. */
    private static final Set<String> WRAPPERS = Set.of("examples", "data", "questions", "rows");

    private static final String NO_OBJECT = "must be a JSON object with 'prompt' and 'expected'";

    private JsonRows() {}

    /** Each line is parsed on its own, so that a broken one hides no other. */
    static void readLines(String text, QuestionRows rows) {
        boolean first = true;
        int number = 0;
        for (int start = 0, end; start < text.length(); start = end + 1) {
            end = text.indexOf('\n', start);
            end = end < 0 ? text.length() : end;
            number++;
            String line = text.substring(start, end).strip();
            if (first && (line.equals("{") || line.startsWith("["))) {
                readDocument(text, rows);
                return;
            }
            if (PastedFences.startsWithOne(line)) {
                rows.problem(number, PastedFences.PROBLEM);
                return;
            }
            if (!line.isEmpty()) {
                first = false;
                readLine(number, line, rows);
            }
        }
    }

    private static void readLine(int number, String line, QuestionRows rows) {
        try (JsonParser parser = JsonList.open(line)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new RowProblem(NO_OBJECT);
            }
            Map<String, Object> fields = new LinkedHashMap<>();
            while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
                parser.nextToken();
                addField(parser, fields);
            }
            if (parser.nextToken() != null) {
                throw new RowProblem("holds more than one JSON value");
            }
            rows.add(number, fields);
        } catch (JacksonException e) {
            rows.problem(number, "is not valid JSON: " + JsonList.explain(e));
        } catch (RowProblem problem) {
            problem.report(rows, number);
        }
    }

    static void readDocument(String text, QuestionRows rows) {
        try (JsonParser parser = JsonList.open(text)) {
            try {
                for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                    if (token == JsonToken.START_ARRAY) {
                        readArray(parser, rows);
                    } else {
                        readObject(parser, rows, true);
                    }
                }
            } catch (RowProblem problem) {
                problem.report(rows, parser.currentTokenLocation().getLineNr());
            }
        } catch (JacksonException e) {
            rows.problem(
                    e.getLocation() == null ? 0 : e.getLocation().getLineNr(),
                    PastedFences.startsWithOne(text)
                            ? PastedFences.PROBLEM
                            : "is not valid JSON: " + JsonList.explain(e));
        }
    }

    private static void readArray(JsonParser parser, QuestionRows rows) {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            readObject(parser, rows, false);
        }
    }

    /** @param outermost whether it may hold the rows, and not be one */
    private static void readObject(JsonParser parser, QuestionRows rows, boolean outermost) {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw new RowProblem(NO_OBJECT);
        }
        int line = parser.currentTokenLocation().getLineNr();
        Map<String, Object> fields = new LinkedHashMap<>();
        boolean wraps = false;
        while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
            if (parser.nextToken() == JsonToken.START_ARRAY
                    && outermost
                    && WRAPPERS.contains(FieldNames.fold(parser.currentName()))) {
                wraps = true;
                readArray(parser, rows);
            } else {
                addField(parser, fields);
            }
        }
        if (!wraps) {
            rows.add(line, fields);
        }
    }

    private static void addField(JsonParser parser, Map<String, Object> fields) {
        String name = FieldNames.fold(parser.currentName());
        if (fields.put(name, value(parser)) != null && QuestionRows.isKnown(name)) {
            throw new RowProblem("'" + name + "' is given twice");
        }
    }

    private static Object value(JsonParser parser) {
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<Object> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(value(parser));
            }
            return items;
        }
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Object> fields = new LinkedHashMap<>();
            while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
                String name = parser.currentName();
                parser.nextToken();
                fields.put(name, value(parser));
            }
            return fields;
        }
        return requireNonNullElse(JsonList.scalar(parser), "");
    }
}
