package dev.shakedown.util.input;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads a file of JSON objects: one array of them, or one after another as in JSON Lines. */
public final class JsonList {
    /** The end of a message, where it speaks of the parser's own settings. */
    private static final String PARSER_DETAIL =
            "(?s)\\s*(: enable `|\\((start marker|not recognized as one|for \\w+ starting)).*";

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private JsonList() {}

    /** A parser of JSON as people and Python write it. */
    public static JsonParser open(String text) {
        return FACTORY.createParser(ObjectReadContext.empty(), text);
    }

    /** The scalar that the parser is at, as it is spelt, so that 1.10 is not 1.1. NaN is how pandas writes null. */
    public static @Nullable String scalar(JsonParser parser) {
        JsonToken token = parser.currentToken();
        boolean absent = token == JsonToken.VALUE_NULL
                || (token == JsonToken.VALUE_NUMBER_FLOAT && parser.getString().equals("NaN"));
        return absent ? null : parser.getString();
    }

    /** What is wrong with some JSON, for the one who wrote it. */
    public static String explain(JacksonException failure) {
        return failure.getOriginalMessage().replaceFirst(PARSER_DETAIL, "").replaceFirst(", from `[^`]*`", "");
    }

    /**
     * Each object reports its problems at the line where it starts, and its own keys are {@link FieldNames#fold folded}. A file
     * with none is a problem.
     */
    public static List<InputNode> read(String file, String text, InputProblems problems) {
        List<InputNode> objects = new ArrayList<>();
        try (JsonParser parser = open(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                int line = parser.currentTokenLocation().getLineNr();
                if (token == JsonToken.START_OBJECT) {
                    InputNode.Place place = new InputNode.Place(file, line, "the entry", problems);
                    objects.add(new InputNode(place, mapping(parser, place, FieldNames::fold)));
                } else if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
                    problems.add(file, line, "must be a JSON list of objects");
                    return List.of();
                }
            }
        } catch (JacksonException e) {
            problems.add(
                    file,
                    e.getLocation() == null ? 0 : e.getLocation().getLineNr(),
                    PastedFences.startsWithOne(text) ? PastedFences.PROBLEM : "is not valid JSON: " + explain(e));
            return List.of();
        }
        if (objects.isEmpty()) {
            problems.add(file, 0, "holds no entry");
        }
        return objects;
    }

    private static InputNode value(JsonParser parser, InputNode.Place place) {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            return new InputNode(place, mapping(parser, place, UnaryOperator.identity()));
        }
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<InputNode> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(value(parser, place));
            }
            return new InputNode(place, new InputNode.Sequence(items));
        }
        String text = scalar(parser);
        return new InputNode(
                place,
                text == null ? null : new InputNode.Scalar(text, parser.currentToken() != JsonToken.VALUE_STRING));
    }

    private static InputNode.Mapping mapping(JsonParser parser, InputNode.Place place, UnaryOperator<String> naming) {
        Map<String, InputNode> entries = new LinkedHashMap<>();
        while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
            String key = naming.apply(parser.currentName());
            parser.nextToken();
            InputNode value =
                    value(parser, new InputNode.Place(place.file(), place.line(), "'" + key + "'", place.problems()));
            if (entries.put(key, value) != null) {
                value.problem("'" + key + "' is given twice");
            }
        }
        return new InputNode.Mapping(entries);
    }
}
