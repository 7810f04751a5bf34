package dev.shakedown.engine.suite;

import dev.shakedown.util.input.InputNode;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An environment or a solver as a task names it.
 *
 * @param name where its type is written; absent if it is not
 * @param options a mapping, or absent
 */
record NamedComponent(InputNode name, InputNode options) {
    /** Options are laid over the suite's, unless they are for another type. */
    static NamedComponent of(InputNode own, InputNode inherited) {
        NamedComponent task = of(own);
        NamedComponent suite = of(inherited);
        if (task.name.isPresent() && suite.name.isPresent() && !Objects.equals(task.name.value(), suite.name.value())) {
            return task;
        }
        return new NamedComponent(task.name.over(suite.name), task.options.over(suite.options));
    }

    private static NamedComponent of(InputNode node) {
        return node.isMapping()
                ? new NamedComponent(node.get("type"), node)
                : new NamedComponent(node, node.get("type"));
    }

    /** Empty if the type is not one of the known ones, which is a problem. */
    Optional<String> type(String what, Set<String> known, String fallback) {
        if (!name.isPresent()) {
            return Optional.of(fallback);
        }
        return name.choice(what, known.stream().collect(Collectors.toMap(type -> type, type -> type)));
    }

    /** The same for every way of writing the same thing. */
    Map<String, @Nullable Object> describe(String type) {
        Map<String, @Nullable Object> values = options.values();
        values.put("type", type);
        return values;
    }
}
