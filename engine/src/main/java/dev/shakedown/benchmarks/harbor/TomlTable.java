package dev.shakedown.benchmarks.harbor;

import dev.shakedown.runtime.oci.HostVariables;
import dev.shakedown.util.Json;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.dataformat.toml.TomlMapper;

/** A table of {@code task.toml}. It remembers which keys were asked for, so that the others can be named. */
final class TomlTable {
    private static final TomlMapper TOML = new TomlMapper();
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{[A-Za-z_]\\w*(:-.*)?}");
    private static final BigDecimal MOST_SECONDS = BigDecimal.valueOf(365 * 24 * 3600);

    private final InputNode node;
    private final String prefix;
    private final Set<String> asked = new HashSet<>();
    private final List<TomlTable> children = new ArrayList<>();

    private TomlTable(InputNode node, String prefix) {
        this.node = node;
        this.prefix = prefix;
    }

    /** Empty, with a problem added, if the text is not TOML. */
    static TomlTable parse(String file, String text, InputProblems problems) {
        Map<?, ?> values = Map.of();
        try {
            values = TOML.readValue(text, Map.class);
        } catch (JacksonException e) {
            int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
            problems.add(file, line, "is not TOML: " + e.getOriginalMessage() + shown(text, line));
        }
        return new TomlTable(InputNode.of(file, values, problems), "");
    }

    /** The parser seldom says what it met. */
    private static String shown(String text, int line) {
        return text.lines()
                .skip(Math.max(0, line - 1))
                .findFirst()
                .filter(written -> line > 0 && !written.isBlank())
                .map(written -> " in " + Json.quote(written.strip(), 100)
                        + (written.contains("\u00A0") ? ", which has a no-break space; type a plain one" : ""))
                .orElse("");
    }

    boolean isPresent() {
        return node.isPresent();
    }

    /** A key with the tables that lead to it, such as {@code environment.gpus}. */
    String name(String key) {
        return prefix + key;
    }

    InputNode get(String key) {
        asked.add(key);
        return node.get(key);
    }

    /** Keys that are known, and change nothing in a trial. */
    void pass(String... keys) {
        asked.addAll(List.of(keys));
    }

    TomlTable table(String key) {
        return child(get(key), key);
    }

    List<TomlTable> tables(String key) {
        return get(key).list().stream().map(item -> child(item, key)).toList();
    }

    TomlTable child(InputNode value, String key) {
        TomlTable child = new TomlTable(value, name(key) + ".");
        children.add(child);
        return child;
    }

    Optional<String> text(String key) {
        return get(key).text().filter(text -> !text.isEmpty());
    }

    /**
     * Values as {@link HostVariables} reads them. Harbor fills in only a reference that is the whole value, so any other
     * dollar sign is doubled.
     */
    Map<String, String> variables(String key) {
        Map<String, String> variables = new TreeMap<>();
        get(key).entries().forEach((name, value) -> value.text().ifPresent(text -> variables.put(name, escape(text))));
        return variables;
    }

    private static String escape(String text) {
        String escaped = text.replace("$", "$$");
        return REFERENCE.matcher(text).matches() ? escaped.substring(1) : escaped;
    }

    Optional<Double> positive(String key) {
        return within(key, "above 0", number -> number.signum() > 0).map(BigDecimal::doubleValue);
    }

    /** Seconds that may be none. */
    Optional<Duration> pause(String key) {
        return seconds(key, "from 0", number -> number.signum() >= 0);
    }

    Optional<Duration> limit(String key) {
        return seconds(key, "above 0", number -> number.signum() > 0);
    }

    /** The keys here and below that nobody asked for. */
    List<String> unknownKeys() {
        return Stream.concat(
                        node.entries().keySet().stream()
                                .filter(key -> !asked.contains(key))
                                .map(this::name),
                        children.stream().flatMap(child -> child.unknownKeys().stream()))
                .distinct()
                .toList();
    }

    private Optional<Duration> seconds(String key, String range, Predicate<BigDecimal> allowed) {
        return within(key, "of seconds " + range, allowed)
                .map(number -> Duration.ofMillis(
                        (long) Math.ceil(number.min(MOST_SECONDS).doubleValue() * 1000)));
    }

    private Optional<BigDecimal> within(String key, String range, Predicate<BigDecimal> allowed) {
        Optional<BigDecimal> number = get(key).number();
        if (number.filter(allowed.negate()).isPresent()) {
            node.problem("'" + name(key) + "' must be a number " + range + ", not " + number.get());
        }
        return number.filter(allowed);
    }
}
