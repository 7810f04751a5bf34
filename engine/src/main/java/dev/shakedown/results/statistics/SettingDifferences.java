package dev.shakedown.results.statistics;

import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Names the settings in which the two sides of a comparison differ, since any of them may explain its result. */
public final class SettingDifferences {
    /** These decide how fast and how far a sweep runs, and not how a trial ends. */
    private static final Set<String> HARMLESS = Set.of("concurrency", "budget_usd", "reuse", "until_decided");

    private static final int LONGEST_VALUE = 80;

    private SettingDifferences() {}

    public static List<String> of(ComparisonPairs pairing) {
        List<String> warnings = new ArrayList<>();
        StoredSweep before = pairing.baseline().sweep();
        StoredSweep after = pairing.candidate().sweep();
        note("the sweeps' settings", settings(before), settings(after), warnings);
        note("the sweeps' tools", before.tools(), after.tools(), warnings);
        if (before.id().equals(after.settings().reuse())
                || after.id().equals(before.settings().reuse())) {
            warnings.add(
                    "one sweep reused the other's replies, so trials with the same requests are copies and not new evidence");
        }
        StoredModel baseline = pairing.baseline().model();
        StoredModel candidate = pairing.candidate().model();
        if (baseline.name().equals(candidate.name())) {
            note("the settings of " + baseline.name(), baseline.settings(), candidate.settings(), warnings);
        } else if (!baseline.scripted() && !candidate.scripted()) {
            note(
                    "the parameters of " + baseline.name() + " and " + candidate.name(),
                    baseline.settings().get("params"),
                    candidate.settings().get("params"),
                    warnings);
        }
        for (ComparedModel model : List.of(pairing.baseline(), pairing.candidate())) {
            if (model.sweep().gradedByOtherRules()) {
                warnings.add(
                        "sweep " + model.sweep().id()
                                + " has the grades of an earlier release; 'shakedown regrade' grades all its trials by today's rules");
            }
            if (model.sweep().judgedBy(model.model())) {
                warnings.add(model.model().name() + " judged itself");
            }
        }
        return warnings;
    }

    private static Map<String, @Nullable Object> settings(StoredSweep sweep) {
        Map<String, @Nullable Object> settings = sweep.settings().toJson();
        settings.keySet().removeAll(HARMLESS);
        return settings;
    }

    private static void note(String what, @Nullable Object before, @Nullable Object after, List<String> warnings) {
        Map<String, String> old = new HashMap<>();
        Map<String, String> now = new HashMap<>();
        flatten("", before, old);
        flatten("", after, now);
        Set<String> keys = new TreeSet<>(old.keySet());
        keys.addAll(now.keySet());
        List<String> changes = keys.stream()
                .filter(key -> !old.getOrDefault(key, "").equals(now.getOrDefault(key, "")))
                .map(key -> key + " " + shown(old.get(key)) + " against " + shown(now.get(key)))
                .toList();
        if (!changes.isEmpty()) {
            warnings.add(what + " differ: " + String.join("; ", changes));
        }
    }

    private static String shown(@Nullable String value) {
        return value == null ? "unset" : Texts.abridge(value, LONGEST_VALUE);
    }

    private static void flatten(String path, @Nullable Object value, Map<String, String> leaves) {
        if (value instanceof Map<?, ?> map) {
            map.forEach(
                    (key, inner) -> flatten(path.isEmpty() ? String.valueOf(key) : path + "." + key, inner, leaves));
        } else if (value != null) {
            leaves.put(path, Json.writeSorted(value));
        }
    }
}
