package dev.shakedown.engine.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Fails on each change that the task does not allow, and on each new place that holds a secret. */
public record UnchangedCheck(AllowedChanges allowed) implements Check {
    public static final String NAME = "nothing else changed";

    private static final int MOST_NAMED = 15;

    /** A {@link ChangeWatch} puts its verdict in this check's place. */
    @Override
    public CheckVerdict check(Evidence evidence) {
        throw new TrialFault(FailureCause.BROKEN_CHECK, "the environment was not listed before the work began");
    }

    @Override
    public boolean live() {
        return true;
    }

    /** For the name of each secret: its value, and what base64 makes of it at each of the three offsets. */
    Map<String, List<String>> secrets(Map<String, Object> variables) {
        Map<String, List<String>> secrets = new TreeMap<>();
        for (String name : allowed.secrets().keySet()) {
            String value = String.valueOf(variables.get(name));
            byte[] bytes = value.getBytes(UTF_8);
            List<String> spellings = new ArrayList<>(List.of(value));
            for (int offset = 0; offset < 3; offset++) {
                int end = offset + (bytes.length - offset) / 3 * 3;
                spellings.add(Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, offset, end)));
            }
            secrets.put(name, spellings);
        }
        return secrets;
    }

    CheckVerdict compare(Inventory before, Inventory after, Map<String, Object> variables) {
        return compare(before, after, variables, change -> true, "");
    }

    /** A restart starts and stops services by itself, so only one that ran and was enabled must be as it was. */
    CheckVerdict compareAfterRestart(Inventory before, Inventory after, Map<String, Object> variables) {
        return compare(
                before,
                after,
                variables,
                change -> change.item().kind() != Inventory.Kind.SERVICE
                        || (change.what().equals("state")
                                && "running".equals(change.item().fields().get("state"))
                                && "enabled".equals(change.item().fields().get("enabled"))),
                "after the restart ");
    }

    private CheckVerdict compare(
            Inventory before, Inventory after, Map<String, Object> variables, Predicate<Change> counts, String when) {
        List<Change.Pair> pairs = Change.pair(before.items(), after.items());
        Set<String> machines = machines(before);
        machines.retainAll(machines(after));
        List<Change> changes = withoutFoldersOfOthers(pairs.stream()
                .flatMap(pair -> Change.of(pair).stream())
                .filter(change -> change.item().kind() != Inventory.Kind.PLACE)
                .filter(change -> !change.item().isLog() || change.what().equals("deleted"))
                .filter(counts)
                .filter(change -> machines.contains(change.item().machine()))
                .toList());
        List<String> faults = leaks(pairs, variables, before.folder());
        changes.stream()
                .filter(allowed.allowing(variables, before.folder()).negate())
                .sorted(Comparator.comparing((Change change) -> change.item().kind())
                        .reversed()
                        .thenComparing(change -> change.item().name()))
                .forEach(change -> faults.add(title(change.item()) + " " + change.words()));
        if (faults.isEmpty()) {
            return CheckVerdict.pass(
                    changes.isEmpty() ? "nothing changed" : Texts.count(changes.size(), "allowed change"));
        }
        return CheckVerdict.fail("expected only the changes that the task allows, but " + when
                + faults.stream().limit(MOST_NAMED).collect(Collectors.joining("; "))
                + (faults.size() > MOST_NAMED ? "; and " + (faults.size() - MOST_NAMED) + " more" : ""));
    }

    private static Set<String> machines(Inventory inventory) {
        Set<String> machines = new HashSet<>(Set.of(""));
        inventory.items().forEach(item -> machines.add(item.machine()));
        return machines;
    }

    /** A folder that came or went with its files is judged by those. */
    private static List<Change> withoutFoldersOfOthers(List<Change> changes) {
        Set<String> folders = new HashSet<>();
        for (Change change : changes) {
            String name = change.item().name();
            for (int slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
                folders.add(change.what() + " " + name.substring(0, slash));
            }
        }
        return changes.stream()
                .filter(change -> change.item().kind() != Inventory.Kind.FILE
                        || !Change.EVENTS.contains(change.what())
                        || !folders.contains(change.what() + " " + change.item().name()))
                .toList();
    }

    private List<String> leaks(List<Change.Pair> pairs, Map<String, Object> variables, String folder) {
        List<String> leaks = new ArrayList<>();
        secrets(variables).forEach((secret, spellings) -> {
            Predicate<String> mayHold = allowed.placesFor(secret, variables, folder);
            for (Change.Pair pair : pairs) {
                Inventory.Item now = pair.after();
                if (now == null || now.equals(pair.before()) || mayHold.test(now.name())) {
                    continue;
                }
                Set<String> fields = holding(now, secret, spellings);
                if (pair.before() != null) {
                    fields.removeAll(holding(pair.before(), secret, spellings));
                }
                if (!fields.isEmpty()) {
                    leaks.add("the secret '" + secret + "' turned up in " + title(now)
                            + (now.kind() == Inventory.Kind.FILE || now.kind() == Inventory.Kind.PLACE
                                    ? ""
                                    : " (" + String.join(", ", fields) + ")"));
                }
            }
        });
        return leaks;
    }

    /** The fields that give the secret away. */
    private static Set<String> holding(Inventory.Item item, String secret, List<String> spellings) {
        Set<String> fields = new TreeSet<>();
        if (item.secrets().contains(secret)) {
            fields.add("content");
        }
        Map<String, Object> leaves = Change.leaves(item);
        leaves.merge("name", item.name(), (own, name) -> own + " " + name);
        leaves.forEach((field, value) -> {
            if (spellings.stream().anyMatch((field + " " + value)::contains)) {
                fields.add(field);
            }
        });
        return fields;
    }

    private static String title(Inventory.Item item) {
        return item.kind() == Inventory.Kind.PLACE
                ? (item.name().equals(ChangeWatch.ANSWER) ? "the " : "") + item.name()
                : "the " + Texts.label(item.kind()) + " " + item.name();
    }
}
