package dev.shakedown.util.input;

import dev.shakedown.util.Texts;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value in a user's file, or the absence of one. Reading never throws: a wrong value adds a problem and reads as
 * absent, so that one pass finds every problem.
 */
public final class InputNode {
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,17})(\\.\\d{1,30})?([eE][-+]?\\d{1,2})?");

    record Place(String file, int line, String name, InputProblems problems) {}

    sealed interface Content {}

    record Scalar(String text, boolean plain) implements Content {}

    record Sequence(List<InputNode> items) implements Content {}

    record Mapping(Map<String, InputNode> entries) implements Content {}

    private final Place place;
    private final @Nullable Content content;

    InputNode(Place place, @Nullable Content content) {
        this.place = place;
        this.content = content;
    }

    /** A plain JSON value as a node, so that stored settings go through the reader of the file that they came from. */
    public static InputNode of(String source, @Nullable Object value, InputProblems problems) {
        return of(new Place(source, 0, "the value", problems), value);
    }

    /** A plain JSON value as a node whose problems are reported at this one's place. */
    public InputNode like(@Nullable Object value) {
        return of(place, value);
    }

    static InputNode of(Place place, @Nullable Object value) {
        Content content = switch (value) {
            case null -> null;
            case List<?> items ->
                new Sequence(items.stream().map(item -> of(place, item)).toList());
            case Map<?, ?> map -> {
                Map<String, InputNode> entries = new LinkedHashMap<>();
                map.forEach((key, entry) -> entries.put(
                        key.toString(),
                        of(new Place(place.file(), place.line(), "'" + key + "'", place.problems()), entry)));
                yield new Mapping(entries);
            }
            default -> new Scalar(value.toString(), !(value instanceof String));
        };
        return new InputNode(place, content);
    }

    /** The file that it is written in. */
    public String file() {
        return place.file();
    }

    public boolean isPresent() {
        return content != null;
    }

    public boolean isMapping() {
        return content instanceof Mapping;
    }

    public boolean isList() {
        return content instanceof Sequence;
    }

    public void problem(String message) {
        place.problems().add(place.file(), place.line(), message);
    }

    /** Adds a problem if the value is absent. */
    public InputNode required() {
        if (content == null) {
            problem(place.name() + " is missing");
        }
        return this;
    }

    /** Adds a problem, with a suggestion, for every other key of this mapping. */
    public InputNode allow(String... keys) {
        List<String> known = List.of(keys);
        entries().forEach((key, value) -> {
            if (!known.contains(key)) {
                value.problem("unknown key '" + key + "'" + Texts.suggest(key, known));
            }
        });
        return this;
    }

    public InputNode get(String key) {
        InputNode value = content instanceof Mapping mapping ? mapping.entries().get(key) : null;
        return value != null
                ? value
                : new InputNode(new Place(place.file(), place.line(), "'" + key + "'", place.problems()), null);
    }

    public Map<String, InputNode> entries() {
        return read("a mapping of keys to values", () -> content instanceof Mapping mapping ? mapping.entries() : null)
                .orElse(Map.of());
    }

    /** A single value reads as a list of one. */
    public List<InputNode> list() {
        return switch (content) {
            case null -> List.of();
            case Sequence sequence -> sequence.items();
            default -> List.of(this);
        };
    }

    public List<String> texts() {
        return list().stream().flatMap(item -> item.required().text().stream()).toList();
    }

    public Optional<String> text() {
        return scalar("text", text -> text);
    }

    public Optional<Boolean> flag() {
        return scalar("true or false", text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> null;
        });
    }

    public Optional<Integer> integer(int least, int most) {
        return scalar("a whole number from " + least + (most == Integer.MAX_VALUE ? " up" : " to " + most), text -> {
            int value = Integer.parseInt(text);
            return value >= least && value <= most ? value : null;
        });
    }

    public Optional<BigDecimal> number() {
        return scalar("a number such as 0.25", text -> {
            BigDecimal value = new BigDecimal(text);
            return Math.abs(value.scale()) <= 100 ? value : null;
        });
    }

    public Optional<Duration> duration() {
        return scalar(
                "a length of time such as 90s or 10m",
                text -> Durations.parse(text).filter(Duration::isPositive).orElse(null));
    }

    /** One of a fixed set of names. */
    public <T> Optional<T> choice(String what, Map<String, T> choices) {
        return text().map(name -> {
            if (!choices.containsKey(name)) {
                problem("unknown " + what + " '" + name + "'" + Texts.suggest(name, choices.keySet()));
            }
            return choices.get(name);
        });
    }

    /** As a plain JSON value. Only an unquoted scalar that JSON would take as a number or a boolean becomes one. */
    public @Nullable Object value() {
        return switch (content) {
            case null -> null;
            case Scalar scalar -> scalar.plain() ? typed(scalar.text()) : scalar.text();
            case Sequence sequence ->
                sequence.items().stream().map(InputNode::value).toList();
            case Mapping mapping -> values();
        };
    }

    /** A mapping's entries as plain JSON values, in a new map. */
    public Map<String, @Nullable Object> values() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        entries().forEach((key, node) -> values.put(key, node.value()));
        return values;
    }

    /** This value laid over defaults: mappings merge key by key, and anything else replaces. */
    public InputNode over(InputNode defaults) {
        if (content instanceof Mapping own && defaults.content instanceof Mapping inherited) {
            Map<String, InputNode> merged = new LinkedHashMap<>(inherited.entries());
            own.entries().forEach((key, value) -> merged.put(key, value.over(defaults.get(key))));
            return new InputNode(place, new Mapping(merged));
        }
        return isPresent() || !defaults.isPresent() ? this : defaults;
    }

    private static Object typed(String text) {
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return Boolean.valueOf(text);
        }
        Matcher number = NUMBER.matcher(text);
        if (!number.matches()) {
            return text;
        }
        return number.group(2) == null && number.group(3) == null ? Long.valueOf(text) : new BigDecimal(text);
    }

    private <T> Optional<T> scalar(String expected, Function<String, @Nullable T> parse) {
        return read(expected, () -> {
            try {
                return content instanceof Scalar scalar ? parse.apply(scalar.text()) : null;
            } catch (NumberFormatException e) {
                return null;
            }
        });
    }

    private <T> Optional<T> read(String expected, Supplier<@Nullable T> reader) {
        if (content == null) {
            return Optional.empty();
        }
        T value = reader.get();
        if (value == null) {
            String found = switch (content) {
                case Scalar scalar -> "'" + Texts.abridge(scalar.text(), 60) + "'";
                case Sequence sequence -> "a list";
                case Mapping mapping -> "a mapping";
            };
            problem(place.name() + " must be " + expected + ", not " + found);
        }
        return Optional.ofNullable(value);
    }
}
