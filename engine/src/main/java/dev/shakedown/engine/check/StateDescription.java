package dev.shakedown.engine.check;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.util.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes the parts of the state that an expression read. */
final class StateDescription {
    private static final int MOST_LINES = 8;
    private static final int MOST_ITEMS = 12;
    private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");

    /** An item is shown with the first of these that it has, so that a person can tell which it is. */
    private static final List<String> LABELS = List.of("address", "name", "id");

    private StateDescription() {}

    static List<String> lines(ExpressionReads reads, Map<String, @Nullable Object> state) {
        return reads.parts().entrySet().stream()
                .flatMap(part -> lines(part.getKey(), part.getValue(), state.get(part.getKey())))
                .limit(MOST_LINES)
                .toList();
    }

    private static Stream<String> lines(String path, ExpressionReads reads, @Nullable Object value) {
        if (reads.whole()
                || reads.items().isPresent()
                || reads.parts().isEmpty()
                || !(value instanceof Map<?, ?> map)) {
            return Stream.of(path + " is " + ShownValues.value(cut(reads, value)));
        }
        return reads.parts().entrySet().stream().flatMap(part -> {
            String key = part.getKey();
            String inner = path + (IDENTIFIER.matcher(key).matches() ? "." + key : "[" + Json.write(key) + "]");
            return map.containsKey(key)
                    ? lines(inner, part.getValue(), map.get(key))
                    : Stream.of(inner + " is missing, among the keys " + ShownValues.value(keys(map)));
        });
    }

    /** A collection's items with only the fields that were read. */
    private static @Nullable Object cut(ExpressionReads reads, @Nullable Object value) {
        ExpressionReads items = reads.items().orElse(null);
        if (value instanceof Collection<?> list) {
            List<@Nullable Object> shown = new ArrayList<>();
            list.stream().limit(MOST_ITEMS).forEach(item -> shown.add(item(items, item)));
            if (list.size() > MOST_ITEMS) {
                shown.add("and " + (list.size() - MOST_ITEMS) + " more");
            }
            return shown;
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> shown = new LinkedHashMap<>();
            keys(map).forEach(key -> shown.put(key, item(items, map.get(key))));
            return shown;
        }
        return value;
    }

    private static @Nullable Object item(@Nullable ExpressionReads reads, @Nullable Object value) {
        if (reads == null || (reads.whole() && reads.parts().isEmpty()) || !(value instanceof Map<?, ?> map)) {
            return cut(requireNonNullElse(reads, new ExpressionReads()), value);
        }
        Map<String, @Nullable Object> shown = new LinkedHashMap<>();
        LABELS.stream().filter(map::containsKey).findFirst().ifPresent(label -> shown.put(label, map.get(label)));
        reads.parts().forEach((key, part) -> {
            if (map.containsKey(key)) {
                shown.put(key, item(part, map.get(key)));
            }
        });
        return shown.isEmpty() ? cut(new ExpressionReads(), value) : shown;
    }

    private static List<String> keys(Map<?, ?> map) {
        return map.keySet().stream().map(Object::toString).sorted().toList();
    }
}
