package dev.shakedown.runtime.incus;

import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The instance settings that a task or a model may change. None of them reaches the host or lifts a limit. */
public final class AllowedInstanceSettings {
    public static final String PROTECTION = "security.protection.delete";

    private record Rule(String expected, Predicate<String> accepts) {
        static Rule of(String expected, String pattern) {
            return new Rule(expected, Pattern.compile(pattern).asMatchPredicate());
        }
    }

    private static final Rule COUNT = Rule.of("a whole number from 1 up", "[1-9]\\d{0,5}");
    private static final Rule FLAG = Rule.of("true or false", "true|false");
    private static final Rule LABEL = Rule.of("one line of up to 1,000 characters", "\\P{Cntrl}{1,1000}");
    private static final Pattern LABEL_KEY = Pattern.compile("user\\.[\\w.-]{1,60}");
    private static final SortedMap<String, Rule> RULES = new TreeMap<>(Map.of(
            "limits.memory",
            new Rule(IncusLimits.SIZE_RULE, size -> IncusLimits.bytes(size).isPresent()),
            "limits.cpu",
            COUNT,
            "limits.cpu.allowance",
            Rule.of("a share such as 50% or 25ms/100ms", "[1-9]\\d{0,2}%|[1-9]\\d{0,3}ms/[1-9]\\d{0,3}ms"),
            "limits.processes",
            COUNT,
            "boot.autostart",
            FLAG,
            "boot.autostart.priority",
            Rule.of("a whole number", "\\d{1,6}"),
            PROTECTION,
            FLAG));

    private AllowedInstanceSettings() {}

    /** Why a setting is not allowed. An empty value removes the key. */
    public static Optional<String> objection(String key, String value) {
        Rule rule = LABEL_KEY.matcher(key).matches() ? LABEL : RULES.get(key);
        if (rule == null) {
            return Optional.of(
                    "'" + key + "' cannot be set; the keys are " + String.join(", ", RULES.keySet()) + " and user.*");
        }
        return value.isEmpty() || rule.accepts().test(value)
                ? Optional.empty()
                : Optional.of("'" + key + "' must be " + rule.expected());
    }
}
