package dev.shakedown.engine.change;

import dev.shakedown.engine.check.CheckScope;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.PathPatterns;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a task lets the contestant change. Patterns may hold placeholders.
 *
 * @param secrets for each variable that is a secret, the new places where it may turn up
 */
public record AllowedChanges(List<Rule> rules, Map<String, List<String>> secrets) {
    public static final String KEY = "may_change";

    private static final int SHORTEST_SECRET = 8;
    private static final Map<Inventory.Kind, List<String>> FIXED_FIELDS =
            Map.of(Inventory.Kind.FILE, List.of("content", "mode", "owner", "type"));
    private static final Pattern WILDCARD_OR_TEXT = Pattern.compile("\\*++|\\?|[^*?]++");

    /** @param only the events and fields that are allowed; empty for all */
    public record Rule(Inventory.Kind kind, String pattern, List<String> only) {}

    /** The key's values in these files. Taken for absent, an empty one would allow every change, so it is a problem. */
    public static List<InputNode> nodesIn(List<InputNode> files) {
        files.stream()
                .filter(file -> file.isMapping()
                        && file.entries().containsKey(KEY)
                        && !file.get(KEY).isPresent())
                .forEach(file ->
                        file.get(KEY).problem("'" + KEY + "' has no value; write 'nothing' to allow no change"));
        return files.stream()
                .map(file -> file.get(KEY))
                .filter(InputNode::isPresent)
                .toList();
    }

    /** @param nodes the key's value in the task and in its suite, which add up */
    public static AllowedChanges read(List<InputNode> nodes, CheckScope scope) {
        List<Rule> rules = new ArrayList<>();
        Map<String, List<String>> secrets = new TreeMap<>();
        for (InputNode node : nodes) {
            if (!node.isMapping()) {
                if (node.isList() || !node.text().orElse("").equals("nothing")) {
                    node.problem(
                            "'" + KEY + "' must be 'nothing', or a mapping with files, resources, services or secrets");
                }
                continue;
            }
            node.allow("files", "resources", "services", "secrets");
            scope.verifyPlaceholders(node);
            for (Inventory.Kind kind : List.of(Inventory.Kind.FILE, Inventory.Kind.RESOURCE, Inventory.Kind.SERVICE)) {
                String key = Texts.label(kind) + "s";
                Map<String, List<String>> entries = entries(node.get(key));
                Environment environment = scope.environment();
                if (!entries.isEmpty()
                        && environment != null
                        && !environment.inventoried().contains(kind)) {
                    node.get(key)
                            .problem("this environment lists no " + key + ", so it cannot tell which were changed");
                }
                entries.forEach((pattern, only) -> {
                    verifyFields(kind, only, node.get(key));
                    rules.add(new Rule(kind, pattern, only));
                });
            }
            entries(node.get("secrets")).forEach((name, places) -> {
                verifySecret(name, node.get("secrets"), scope);
                secrets.merge(
                        name,
                        places,
                        (some, more) ->
                                Stream.concat(some.stream(), more.stream()).toList());
            });
        }
        Environment environment = scope.environment();
        if (environment != null
                && environment.inventoried().isEmpty()
                && rules.isEmpty()
                && (secrets.isEmpty() || !environment.equals(Environment.NONE))) {
            nodes.getFirst().problem("this environment does not list what it holds, so '" + KEY + "' does not apply");
        }
        return new AllowedChanges(rules, secrets);
    }

    /** A list of names, any of which may be a mapping to a list of its own; or one such mapping. */
    private static Map<String, List<String>> entries(InputNode node) {
        Map<String, List<String>> entries = new LinkedHashMap<>();
        for (InputNode entry : node.isMapping() ? List.of(node) : node.list()) {
            Map<String, List<String>> own = new LinkedHashMap<>();
            if (entry.isMapping()) {
                entry.entries()
                        .forEach((name, list) -> own.put(name, list.required().texts()));
            } else {
                entry.required().text().ifPresent(name -> own.put(name, List.of()));
            }
            own.forEach((name, list) -> {
                Stream.concat(Stream.of(name), list.stream())
                        .forEach(pattern -> PathPatterns.problem(pattern).ifPresent(entry::problem));
                if (name.isBlank() || entries.put(name, list) != null) {
                    entry.problem(name.isBlank() ? "a name is empty" : "'" + name + "' is listed twice");
                }
            });
        }
        return entries;
    }

    private static void verifyFields(Inventory.Kind kind, List<String> only, InputNode node) {
        List<String> fields = FIXED_FIELDS.get(kind);
        if (fields != null) {
            List<String> known =
                    Stream.concat(Change.EVENTS.stream(), fields.stream()).toList();
            only.stream()
                    .filter(field -> !known.contains(field))
                    .forEach(field ->
                            node.problem("'" + field + "' is no change of a file" + Texts.suggest(field, known)));
        }
    }

    private static void verifySecret(String name, InputNode node, CheckScope scope) {
        List<Object> examples = scope.variables().get(name);
        if (examples == null && scope.complete()) {
            node.problem("a secret is the name of a variable, and '" + name + "' is none"
                    + Texts.suggest(name, scope.variables().keySet()));
        } else if (examples != null
                && examples.stream().anyMatch(value -> value.toString().length() < SHORTEST_SECRET)) {
            node.problem("'" + name + "' can be shorter than " + SHORTEST_SECRET
                    + " characters, so it could turn up by chance; draw it with 'secret'");
        }
    }

    /** @param folder as in {@link Inventory#folder} */
    Predicate<Change> allowing(Map<String, Object> variables, String folder) {
        List<Predicate<Change>> tests = new ArrayList<>();
        for (Rule rule : rules) {
            String pattern = Placeholders.fill(rule.pattern(), variables);
            Predicate<String> name = rule.kind() == Inventory.Kind.FILE
                    ? file(pattern, folder)
                    : wildcards(
                            rule.kind() == Inventory.Kind.SERVICE ? pattern.replaceFirst("\\.service$", "") : pattern,
                            rule.kind() == Inventory.Kind.RESOURCE ? "(?:\\[.*)?" : "");
            Predicate<String> what = rule.only().stream()
                    .map(field -> wildcards(Placeholders.fill(field, variables), "(?:\\..*)?"))
                    .reduce(Predicate::or)
                    .orElse(any -> true);
            tests.add(change -> change.item().kind() == rule.kind()
                    && name.test(change.item().name())
                    && what.test(change.what()));
        }
        return change -> tests.stream().anyMatch(test -> test.test(change));
    }

    /** Tells by its name whether a new place may hold the secret. */
    Predicate<String> placesFor(String secret, Map<String, Object> variables, String folder) {
        return secrets.getOrDefault(secret, List.of()).stream()
                .map(pattern -> Placeholders.fill(pattern, variables))
                .map(pattern -> file(pattern, folder).or(wildcards(pattern, "(?:\\[.*)?")))
                .reduce(Predicate::or)
                .orElse(name -> false);
    }

    /** A relative pattern holds only within the working folder, or {@code bin} would open up {@code /usr/bin}. */
    private static Predicate<String> file(String pattern, String folder) {
        Predicate<String> matcher = PathPatterns.matcher(List.of(".", "./", "/").contains(pattern) ? "**" : pattern);
        if (pattern.startsWith("/")) {
            return name -> matcher.test((name.startsWith("/") ? name : folder + "/" + name).substring(1));
        }
        return name -> name.startsWith("/") ? folder.isEmpty() && matcher.test(name.substring(1)) : matcher.test(name);
    }

    /** @param rest an expression for what may follow */
    private static Predicate<String> wildcards(String pattern, String rest) {
        String regex = WILDCARD_OR_TEXT
                .matcher(pattern)
                .results()
                .map(MatchResult::group)
                .map(part -> part.startsWith("*") ? ".*" : part.equals("?") ? "." : Pattern.quote(part))
                .collect(Collectors.joining());
        return Pattern.compile(regex + rest, Pattern.DOTALL).asMatchPredicate();
    }
}
