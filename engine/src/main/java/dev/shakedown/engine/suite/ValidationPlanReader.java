package dev.shakedown.engine.suite;

import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.spi.ValidationPlan;
import dev.shakedown.spi.ValidationPlan.HarmlessMark;
import dev.shakedown.spi.ValidationPlan.MutationKind;
import dev.shakedown.util.PathPatterns;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Reads the keys of a task that only {@code validate} uses. */
final class ValidationPlanReader {
    static final String CAUGHT_BY = "caught_by";
    static final String HARMLESS = "harmless";

    private ValidationPlanReader() {}

    static ValidationPlan read(InputNode task, List<Solution> right, List<Solution> wrong, List<Criterion> checks) {
        List<String> names = wrong.stream().map(Solution::name).toList();
        Map<String, List<String>> caughtBy = new LinkedHashMap<>();
        task.get(CAUGHT_BY).entries().forEach((name, node) -> {
            if (!names.contains(name)) {
                node.problem("there is no wrong solution '" + name + "'" + Texts.suggest(name, names));
            }
            List<String> catchers = node.texts();
            if (catchers.isEmpty()) {
                node.problem("name the check that must catch '" + name + "'");
            }
            catchers.forEach(check -> verifyCheck(check, checks, node));
            caughtBy.put(name, catchers);
        });
        return new ValidationPlan(
                right,
                caughtBy,
                task.get(HARMLESS).list().stream()
                        .map(ValidationPlanReader::mark)
                        .toList());
    }

    private static void verifyCheck(String name, List<Criterion> checks, InputNode node) {
        List<Criterion> deciding = checks.stream().filter(Criterion::decides).toList();
        if (deciding.stream()
                .noneMatch(check -> check.name().equals(name)
                        || (check.check().hasParts() && name.startsWith(check.name() + TrialOutcome.Finding.PART)))) {
            node.problem("there is no deciding check '" + name + "'"
                    + Texts.suggest(name, deciding.stream().map(Criterion::name).toList()));
        }
    }

    private static HarmlessMark mark(InputNode node) {
        if (!node.isMapping()) {
            node.problem("a mark must be a mapping with 'reason', and 'line' or 'file'");
            return new HarmlessMark(null, path -> false, Set.of(), "");
        }
        node.allow("line", "file", "kind", "reason");
        Optional<String> line = node.get("line").text();
        Optional<String> file = node.get("file").text();
        if (line.isEmpty() && file.isEmpty()) {
            node.problem("a mark needs 'line' or 'file', to say which mutants it is for");
        }
        file.flatMap(PathPatterns::problem).ifPresent(node.get("file")::problem);
        String reason = node.get("reason").text().orElse("").strip();
        if (reason.isEmpty()) {
            node.problem("a mark needs a 'reason' why its mutants do no harm");
        }
        Map<String, MutationKind> known = new LinkedHashMap<>();
        EnumSet.allOf(MutationKind.class).forEach(kind -> known.put(kind.label(), kind));
        Set<MutationKind> kinds = EnumSet.noneOf(MutationKind.class);
        node.get("kind")
                .list()
                .forEach(kind -> kind.choice("kind of mutant", known).ifPresent(kinds::add));
        Predicate<String> matcher = file.map(PathPatterns::matcher).orElse(path -> true);
        return new HarmlessMark(
                line.orElse(null),
                path -> matcher.test(path.replaceFirst("^/", "")),
                kinds.isEmpty() ? EnumSet.allOf(MutationKind.class) : kinds,
                reason);
    }
}
