package dev.shakedown.engine.check;

import dev.shakedown.spi.Check;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a task's checks. Where the keys of a check fit several kinds, the earlier kind has it. */
public record CheckReader(List<CheckKind> kinds) {
    public static final String FOR_TAGS = "for_tags";

    private static final List<String> COMMON_KEYS = List.of("name", "decides", FOR_TAGS);

    /** Stands in for a check that has a problem. A suite with problems is never run. */
    static final Check UNREADABLE = evidence -> {
        throw new TrialFault(FailureCause.BROKEN_CHECK, "the check could not be read");
    };

    /** Kept apart from the classes that use CEL, so that naming the kind does not load it. */
    private static final CheckKind EXPECT = new CheckKind(List.of("expect"), List.of(), (check, scope) -> {
        InputNode node = check.get("expect").required();
        return node.text()
                .map(source -> ExpressionCompiler.compile(node, source, scope))
                .orElse(UNREADABLE);
    });

    public static CheckReader standard() {
        return new CheckReader(
                List.of(EXPECT, FileCheck.KIND, CommandCheck.KIND, ScriptCheck.KIND, JudgeCheck.KIND, TextCheck.KIND));
    }

    public CheckReader with(CheckKind kind) {
        return new CheckReader(Stream.concat(Stream.of(kind), kinds.stream()).toList());
    }

    public List<Criterion> read(List<InputNode> checks, CheckScope scope) {
        Set<String> names = new HashSet<>();
        List<Criterion> criteria = new ArrayList<>();
        for (InputNode node : checks) {
            String name = node.get("name").text().map(String::strip).orElse("check " + (criteria.size() + 1));
            if (name.isEmpty()) {
                node.get("name").problem("'name' is empty");
            } else if (!names.add(name)) {
                node.get("name").problem("another check is already named '" + name + "'");
            } else if (scope.placeholders(name).stream().anyMatch(scope.variables()::containsKey)) {
                node.get("name").problem("a check's name is the same in every trial, so it cannot hold a placeholder");
            }
            criteria.add(new Criterion(name, node.get("decides").flag().orElse(true), read(node, scope), node.value()));
        }
        return List.copyOf(criteria);
    }

    private Check read(InputNode node, CheckScope scope) {
        List<String> markers =
                kinds.stream().flatMap(kind -> kind.markers().stream()).toList();
        if (!node.isMapping()) {
            node.problem("a check must be a mapping with one of: " + String.join(", ", markers));
            return UNREADABLE;
        }
        Set<String> keys = node.entries().keySet();
        for (CheckKind kind : kinds) {
            Optional<String> marker =
                    kind.markers().stream().filter(keys::contains).findFirst();
            if (marker.isPresent()) {
                rejectOtherKeys(node, kind, marker.get());
                scope.verifyPlaceholders(node);
                return kind.read().apply(node, scope);
            }
        }
        List<String> known = keysOf(kinds);
        node.allow(known.toArray(String[]::new));
        if (known.containsAll(keys)) {
            node.problem("a check needs one of: " + String.join(", ", markers));
        }
        return UNREADABLE;
    }

    private void rejectOtherKeys(InputNode node, CheckKind kind, String marker) {
        List<String> own = keysOf(List.of(kind));
        node.entries().forEach((key, value) -> {
            if (!own.contains(key)) {
                value.problem(
                        keysOf(kinds).contains(key)
                                ? "'" + key + "' does not go with '" + marker + "'"
                                : "unknown key '" + key + "'" + Texts.suggest(key, own));
            }
        });
    }

    private static List<String> keysOf(List<CheckKind> kinds) {
        return Stream.concat(
                        COMMON_KEYS.stream(),
                        kinds.stream().flatMap(kind -> Stream.concat(kind.markers().stream(), kind.options().stream())))
                .distinct()
                .toList();
    }
}
