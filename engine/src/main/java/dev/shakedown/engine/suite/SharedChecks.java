package dev.shakedown.engine.suite;

import dev.shakedown.engine.check.CheckReader;
import dev.shakedown.engine.check.CheckScope;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.Json;
import dev.shakedown.util.input.InputNode;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What suite.yaml adds to each question that it maps.
 *
 * @param fields those of a row that the checks use as variables
 * @param hash of the checks as they are written; empty if there are none
 */
record SharedChecks(List<Criterion> checks, List<String> fields, List<String> tags, String hash) {
    static final SharedChecks NONE = new SharedChecks(List.of(), List.of(), List.of(), "");

    /** The name of the check of a question's own answer. */
    static final String EXPECTED = "expected";

    private static final Pattern IN_EXPRESSION = Pattern.compile("\\bvars\\.(\\w+)");

    static SharedChecks read(CheckReader reader, InputNode suite) {
        List<InputNode> nodes = suite.get("checks").list();
        nodes.stream()
                .map(check -> check.get(CheckReader.FOR_TAGS))
                .filter(InputNode::isPresent)
                .forEach(tags -> tags.problem("'for_tags' is for task folders; every question gets every check"));
        String written = Json.write(nodes.stream().map(InputNode::value).toList());
        Map<String, List<Object>> examples = new TreeMap<>();
        Stream.of(Placeholders.PATTERN, IN_EXPRESSION)
                .flatMap(pattern -> pattern.matcher(written).results())
                .forEach(field -> examples.put(field.group(1), List.of("1")));
        List<Criterion> checks = reader.read(nodes, new CheckScope(Environment.NONE, examples, true, false));
        if (checks.stream().anyMatch(check -> check.name().equals(EXPECTED))) {
            suite.get("checks").problem("each question has a check named '" + EXPECTED + "'; name yours otherwise");
        }
        return new SharedChecks(
                checks,
                List.copyOf(examples.keySet()),
                suite.get("tags").texts(),
                nodes.isEmpty() ? "" : TaskFingerprinter.of(nodes));
    }

    /** @param values in the order of {@link #fields} */
    Map<String, Object> named(List<String> values) {
        Map<String, Object> named = new TreeMap<>();
        for (int position = 0; position < values.size(); position++) {
            named.put(fields.get(position), values.get(position));
        }
        return named;
    }

    /** To a regrade, an edit of a row's field is an edit of the checks. */
    List<Criterion> checksOf(Map<String, Object> row) {
        return row.isEmpty()
                ? checks
                : checks.stream()
                        .map(check -> new Criterion(
                                check.name(),
                                check.decides(),
                                new RowCheck(check.check(), row),
                                Arrays.asList(check.definition(), row)))
                        .toList();
    }

    boolean decide() {
        return checks.stream().anyMatch(Criterion::decides);
    }
}
