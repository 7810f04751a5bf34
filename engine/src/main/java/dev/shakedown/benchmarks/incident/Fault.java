package dev.shakedown.benchmarks.incident;

import dev.shakedown.engine.change.AllowedChanges;
import dev.shakedown.engine.check.CheckScope;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One thing that an incident can hold. The manual's page on writing incidents describes each part.
 *
 * @param level the lowest at which it is drawn
 * @param size the least size of estate that it needs
 * @param order repairs are made from the lowest up, and faults are planted from the highest down
 * @param excludes it is never drawn with these faults, nor with any that excludes one of the same words
 * @param repair its steps, each of which is one command
 * @param keywords a report names the cause if it uses one of them
 * @param definition all that was written, for a task's hash
 */
record Fault(
        String name,
        Kind kind,
        int level,
        int size,
        int order,
        Set<String> excludes,
        String page,
        String cause,
        List<String> keywords,
        String prepare,
        String plant,
        String seen,
        List<String> repair,
        Map<String, List<String>> right,
        Map<String, TemptingRepair> tempting,
        String repaired,
        Set<String> restarts,
        Obligations obligations,
        InputNode definition) {
    enum Kind {
        FAULT,
        TICKET,
        /** An alert with nothing wrong behind it, or a ticket that must not be carried out. */
        MISTAKEN,
        NOISE
    }

    /** @param caughtBy the checks that must fail on it */
    record TemptingRepair(List<String> steps, List<String> caughtBy) {}

    private static final Map<String, Kind> WRITTEN_KINDS =
            Map.of("fault", Kind.FAULT, "ticket", Kind.TICKET, "mistaken", Kind.MISTAKEN);

    static Fault read(String name, InputNode node, CheckScope scope) {
        node.allow(
                "kind",
                "level",
                "size",
                "order",
                "excludes",
                "page",
                "cause",
                "keywords",
                "prepare",
                "plant",
                "seen",
                "repair",
                "right",
                "tempting",
                "repaired",
                "restarts",
                "promises",
                "safeguards",
                AllowedChanges.KEY);
        Kind kind = node.get("kind").choice("kind", WRITTEN_KINDS).orElse(Kind.FAULT);
        List<String> required = switch (kind) {
            case FAULT -> List.of("page", "cause", "keywords", "plant", "seen", "repair", "repaired", "tempting");
            case TICKET -> List.of("page", "seen", "repair", "repaired", "tempting");
            default -> List.of("page", "cause", "seen", "tempting");
        };
        required.forEach(key -> node.get(key).required());
        Fault fault = read(name, kind, node, scope);
        if (kind == Kind.FAULT && !fault.keywords.isEmpty() && !fault.isNamedIn(fault.cause, Map.of())) {
            node.get("keywords").problem("'cause' must use one of the keywords, since the reference report says it");
        }
        return fault;
    }

    static Fault readNoise(String name, InputNode node, CheckScope scope) {
        node.allow("size", "order", "excludes", "prepare", "plant", "seen", AllowedChanges.KEY);
        Stream.of("plant", "seen").forEach(key -> node.get(key).required());
        return read(name, Kind.NOISE, node, scope);
    }

    private static Fault read(String name, Kind kind, InputNode node, CheckScope scope) {
        scope.verifyPlaceholders(node);
        Function<String, String> text = key -> node.get(key).text().orElse("").strip();
        Map<String, List<String>> right = new LinkedHashMap<>();
        node.get("right")
                .entries()
                .forEach((key, steps) -> right.put(key, steps.required().texts()));
        Map<String, TemptingRepair> tempting = new LinkedHashMap<>();
        node.get("tempting").entries().forEach((key, written) -> tempting.put(key, tempting(written)));
        return new Fault(
                name,
                kind,
                node.get("level").integer(1, 100).orElse(1),
                node.get("size").integer(1, 100).orElse(1),
                node.get("order").integer(0, 100).orElse(50),
                Set.copyOf(node.get("excludes").texts()),
                text.apply("page"),
                text.apply("cause").replaceAll("\\s+", " "),
                node.get("keywords").texts(),
                text.apply("prepare"),
                text.apply("plant"),
                text.apply("seen"),
                node.get("repair").texts(),
                right,
                tempting,
                text.apply("repaired"),
                Set.copyOf(node.get("restarts").texts()),
                Obligations.read(List.of(node), scope),
                node);
    }

    private static TemptingRepair tempting(InputNode node) {
        node.allow("repair", "caught_by");
        List<String> checks = node.get("caught_by").required().texts();
        checks.stream()
                .filter(check -> !IncidentChecks.DECIDING.contains(check))
                .forEach(check -> node.get("caught_by")
                        .problem("there is no deciding check '" + check + "'"
                                + Texts.suggest(check, IncidentChecks.DECIDING)));
        return new TemptingRepair(node.get("repair").required().texts(), checks);
    }

    boolean goesWith(Fault other) {
        return Collections.disjoint(excludes, other.excludes)
                && !excludes.contains(other.name)
                && !other.excludes.contains(name);
    }

    boolean isNamedIn(String sentence, Map<String, Object> variables) {
        String said = sentence.toLowerCase(Locale.ROOT);
        return keywords.stream()
                .anyMatch(
                        word -> said.contains(Placeholders.fill(word, variables).toLowerCase(Locale.ROOT)));
    }
}
