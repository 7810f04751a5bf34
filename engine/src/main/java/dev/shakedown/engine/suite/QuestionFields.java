package dev.shakedown.engine.suite;

import dev.shakedown.util.Json;
import dev.shakedown.util.input.FieldNames;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the values of a row, which may nest. */
final class QuestionFields {
    /** Stands for a picture, a date or another value that is no plain text or number. */
    static final Map<String, Object> UNREADABLE = Map.of("not text", "");

    private QuestionFields() {}

    /**
     * @param path a field's name in any letter case, with {@code _} for a space if need be. Dots lead into an object, or
     *     into each object of a list.
     */
    static Optional<Object> find(Object value, String path) {
        if (value instanceof List<?> items) {
            List<Object> found =
                    items.stream().flatMap(item -> find(item, path).stream()).toList();
            return found.size() == items.size() ? Optional.of(found) : Optional.empty();
        }
        if (!(value instanceof Map<?, ?> fields)) {
            return Optional.empty();
        }
        String wanted = plainName(path);
        for (var field : fields.entrySet()) {
            if (plainName(field.getKey().toString()).equals(wanted)) {
                return Optional.of(field.getValue());
            }
        }
        String[] halves = path.split("\\.", 2);
        return halves.length == 1 ? Optional.empty() : find(fields, halves[0]).flatMap(inner -> find(inner, halves[1]));
    }

    static String plainName(String name) {
        return FieldNames.fold(name).replace(' ', '_');
    }

    /** Empty unless it is a list of texts. */
    static Optional<List<String>> texts(@Nullable Object value) {
        return value instanceof List<?> items && items.stream().allMatch(String.class::isInstance)
                ? Optional.of(
                        items.stream().map(item -> item.toString().strip()).toList())
                : Optional.empty();
    }

    /** As it reads within a prompt: a list of texts one to a line, and anything deeper as JSON. */
    static String shown(String name, Object value) {
        if (!isReadable(value)) {
            throw new RowProblem(
                    "'" + name + "' holds a value that is neither text nor a number, such as a picture or a date");
        }
        return value instanceof String text
                ? text
                : texts(value).map(items -> String.join("\n", items)).orElseGet(() -> Json.write(value));
    }

    private static boolean isReadable(Object value) {
        return switch (value) {
            case List<?> items -> items.stream().allMatch(QuestionFields::isReadable);
            case Map<?, ?> fields ->
                !fields.equals(UNREADABLE) && fields.values().stream().allMatch(QuestionFields::isReadable);
            default -> true;
        };
    }
}
