package dev.shakedown.benchmarks.repo;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.util.input.InputNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a workflow one form where GitHub takes several, so that a check need not know them all. */
final class WorkflowNormalizer {
    /** Braces within a quoted text do not end an expression. */
    private static final Pattern EXPRESSION = Pattern.compile("\\$\\{\\{((?:[^'}]++|'[^']*+')*+)}}");

    private WorkflowNormalizer() {}

    static Map<String, @Nullable Object> describe(InputNode workflow) {
        Map<String, @Nullable Object> described = fields(workflow);
        InputNode on = workflow.get("on");
        Map<String, Object> events = new TreeMap<>();
        if (on.isMapping()) {
            on.entries().forEach((event, filters) -> events.put(event, requireNonNullElse(filters.value(), Map.of())));
        } else {
            on.texts().forEach(event -> events.put(event, Map.of()));
        }
        Map<String, Object> jobs = new TreeMap<>();
        workflow.get("jobs").entries().forEach((id, job) -> jobs.put(id, job(job, workflow)));
        described.put("on", events);
        described.put("jobs", jobs);
        described.put("expressions", expressions("", workflow).distinct().toList());
        return described;
    }

    private static Map<String, @Nullable Object> job(InputNode job, InputNode workflow) {
        Map<String, @Nullable Object> described = fields(job);
        described.put("needs", job.get("needs").texts());
        described.put("if", condition(job));
        described.put(
                "permissions",
                (job.get("permissions").isPresent() ? job : workflow)
                        .get("permissions")
                        .value());
        described.put(
                "steps",
                job.get("steps").list().stream().map(WorkflowNormalizer::step).toList());
        for (Map.Entry<String, String> shorthand :
                Map.of("environment", "name", "concurrency", "group").entrySet()) {
            InputNode value = job.get(shorthand.getKey()).over(workflow.get(shorthand.getKey()));
            described.put(
                    shorthand.getKey(),
                    value.isMapping()
                            ? value.value()
                            : Map.of(shorthand.getValue(), value.text().orElse("")));
        }
        return described;
    }

    private static Map<String, @Nullable Object> step(InputNode step) {
        Map<String, @Nullable Object> described = fields(step);
        Map<String, String> inputs = new TreeMap<>();
        step.get("with")
                .entries()
                .forEach((name, value) -> inputs.put(name, value.text().orElse("")));
        described.put("with", inputs);
        described.put("if", condition(step));
        List.of("uses", "run")
                .forEach(key -> described.put(key, step.get(key).text().orElse("")));
        return described;
    }

    private static Stream<String> expressions(String key, InputNode node) {
        if (node.isMapping()) {
            return node.entries().entrySet().stream().flatMap(entry -> expressions(entry.getKey(), entry.getValue()));
        }
        if (node.isList()) {
            return node.list().stream().flatMap(item -> expressions("", item));
        }
        String text = node.text().orElse("");
        Stream<String> found = key.equals("if") && !text.contains("${{")
                ? Stream.of(text)
                : EXPRESSION.matcher(text).results().map(match -> match.group(1));
        return found.map(source -> source.strip().replaceAll("\\s+", " "));
    }

    private static String condition(InputNode owner) {
        return owner.get("if")
                .text()
                .orElse("")
                .strip()
                .replaceFirst("(?s)^\\$\\{\\{(.*)}}$", "$1")
                .strip()
                .replaceAll("\\s+", " ");
    }

    private static Map<String, @Nullable Object> fields(InputNode mapping) {
        return new TreeMap<>(mapping.values());
    }
}
