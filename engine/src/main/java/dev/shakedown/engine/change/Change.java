package dev.shakedown.engine.change;

import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.Inventory;
import dev.shakedown.util.Json;
import dev.shakedown.util.TextDifference;
import dev.shakedown.util.Texts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One difference between two inventories.
 *
 * @param what {@code created}, {@code deleted}, {@code replaced}, or the dotted path of a field
 * @param words says it to a person, after the item's name
 */
record Change(Inventory.Item item, String what, String words) {
    static final List<String> EVENTS = List.of("created", "deleted", "replaced");

    /** An item as it was and as it is. At most one side is missing. */
    record Pair(Inventory.@Nullable Item before, Inventory.@Nullable Item after) {}

    /** Pairs items that have the same name and identity, then the same identity, and then the same name. */
    static List<Pair> pair(List<Inventory.Item> before, List<Inventory.Item> after) {
        List<Function<Inventory.Item, List<?>>> keys = List.of(
                item -> Arrays.asList(item.kind(), item.name(), item.identity()),
                item -> Arrays.asList(item.kind(), item.identity() == null ? List.of(item.name()) : item.identity()),
                item -> List.of(item.kind(), item.name()));
        List<Pair> pairs = new ArrayList<>();
        List<Inventory.Item> earlier = before;
        List<Inventory.Item> later = after;
        for (Function<Inventory.Item, List<?>> key : keys) {
            Map<List<?>, Deque<Inventory.Item>> waiting = earlier.stream()
                    .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toCollection(ArrayDeque::new)));
            List<Inventory.Item> unpaired = new ArrayList<>();
            for (Inventory.Item item : later) {
                Deque<Inventory.Item> same = waiting.get(key.apply(item));
                if (same == null || same.isEmpty()) {
                    unpaired.add(item);
                } else {
                    pairs.add(new Pair(same.remove(), item));
                }
            }
            earlier = waiting.values().stream().flatMap(Deque::stream).toList();
            later = unpaired;
        }
        earlier.forEach(item -> pairs.add(new Pair(item, null)));
        later.forEach(item -> pairs.add(new Pair(null, item)));
        return pairs;
    }

    /** A change belongs to the item under the name that it had at the start. */
    static List<Change> of(Pair pair) {
        Inventory.Item before = pair.before();
        Inventory.Item after = pair.after();
        if (before == null) {
            return List.of(new Change(requireNonNull(after), "created", "was created"));
        }
        if (after == null) {
            return List.of(new Change(before, "deleted", before.isLog() ? "was deleted or emptied" : "was deleted"));
        }
        if (before.equals(after)) {
            return List.of();
        }
        List<Change> changes = new ArrayList<>();
        if (!Objects.equals(before.identity(), after.identity())) {
            changes.add(new Change(before, "replaced", "was replaced"));
        }
        if (!before.name().equals(after.name())) {
            changes.add(new Change(before, "name", "was renamed to " + after.name()));
        }
        Map<String, Object> old = leaves(before);
        Map<String, Object> now = leaves(after);
        Set<String> fields = new TreeSet<>(old.keySet());
        fields.addAll(now.keySet());
        for (String field : fields) {
            describe(field, old.get(field), now.get(field))
                    .ifPresent(words -> changes.add(new Change(before, field, words)));
        }
        return changes;
    }

    /** Each plain value by its dotted path. Null and empty ones are left out, since tools write one for the other. */
    static Map<String, Object> leaves(Inventory.Item item) {
        Map<String, Object> leaves = new TreeMap<>();
        item.fields().forEach((name, value) -> collect(name, value, leaves));
        return leaves;
    }

    private static void collect(String path, @Nullable Object value, Map<String, Object> leaves) {
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, inner) -> collect(path + "." + key, inner, leaves));
        } else if (value instanceof Collection<?> list) {
            int index = 0;
            for (Object inner : list) {
                collect(path + "." + index++, inner, leaves);
            }
        } else if (value != null && !value.equals("")) {
            leaves.put(path, value);
        }
    }

    private static Optional<String> describe(String field, @Nullable Object old, @Nullable Object now) {
        if (Objects.equals(old, now)) {
            return Optional.empty();
        }
        if (old instanceof Inventory.Digest || now instanceof Inventory.Digest) {
            return old == null || now == null
                    ? Optional.empty()
                    : Optional.of(field.equals("restarted") ? "was restarted" : "has another " + field);
        }
        if (old instanceof String was && now instanceof String is && TextDifference.needsPlace(was, is)) {
            TextDifference difference = TextDifference.of(was, is);
            return Optional.of("has " + field + " changed " + difference.place() + ", from " + difference.expected()
                    + " to " + difference.found());
        }
        return Optional.of("has " + field + " changed from " + shown(old) + " to " + shown(now));
    }

    private static String shown(@Nullable Object value) {
        return value == null ? "nothing" : Texts.abridge(Json.write(value), 200);
    }
}
