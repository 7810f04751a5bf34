package dev.shakedown.benchmarks.harbor;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;

/** The numbers that a task's tests gave, by name. There is at least one. */
record Rewards(SortedMap<String, Double> values) {
    /** The name of the number in {@code reward.txt}. */
    static final String MAIN = "reward";

    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
    private static final int MOST_NAMES = 200;

    /** @throws TrialFault blaming the task, unless the text is one finite number */
    static Rewards ofText(String text) {
        String number = text.strip();
        if (number.length() > 100
                || !NUMBER.matcher(number).matches()
                || !Double.isFinite(Double.parseDouble(number))) {
            throw unreadable("reward.txt", "a number", text);
        }
        return new Rewards(new TreeMap<>(Map.of(MAIN, Double.valueOf(number))));
    }

    /** @throws TrialFault blaming the task, unless the text is an object of finite numbers */
    static Rewards ofJson(String text) {
        TrialFault unreadable = unreadable("reward.json", "an object of 1 to " + MOST_NAMES + " numbers", text);
        Object json;
        try {
            json = Json.MAPPER.readValue(text, Object.class);
        } catch (JacksonException e) {
            throw unreadable;
        }
        if (!(json instanceof Map<?, ?> named) || named.isEmpty() || named.size() > MOST_NAMES) {
            throw unreadable;
        }
        SortedMap<String, Double> values = new TreeMap<>();
        named.forEach((name, value) -> values.put(
                name.toString(),
                switch (value) {
                    case Boolean flag -> flag ? 1.0 : 0.0;
                    case Number number when Double.isFinite(number.doubleValue()) -> number.doubleValue();
                    case null, default -> throw unreadable;
                }));
        return new Rewards(values);
    }

    /** A name that a step lacks counts as 0 there. */
    static Rewards mean(List<Rewards> steps) {
        SortedMap<String, Double> sums = new TreeMap<>();
        steps.forEach(step -> step.values().forEach((name, value) -> sums.merge(name, value, Double::sum)));
        sums.replaceAll((name, sum) -> sum / steps.size());
        return new Rewards(sums);
    }

    /** Whether the one named {@value #MAIN} is at least 1, or else all of them. */
    boolean areFull() {
        Double main = values.get(MAIN);
        return main != null ? main >= 1 : values.values().stream().allMatch(value -> value >= 1);
    }

    boolean reach(Map<String, Double> least) {
        return least.entrySet().stream()
                .allMatch(bound -> values.getOrDefault(bound.getKey(), Double.NEGATIVE_INFINITY) >= bound.getValue());
    }

    /** Such as "reward 0.5". */
    String describe() {
        return values.entrySet().stream()
                .map(reward -> reward.getKey() + " "
                        + BigDecimal.valueOf(reward.getValue())
                                .stripTrailingZeros()
                                .toPlainString())
                .collect(Collectors.joining(", "));
    }

    private static TrialFault unreadable(String file, String expected, String text) {
        return new TrialFault(
                FailureCause.BROKEN_CHECK,
                "the tests' " + file
                        + (text.isBlank()
                                ? " is empty"
                                : " must hold " + expected + ", not " + Json.quote(text.strip(), 100)));
    }
}
