package dev.shakedown.benchmarks.harbor;

import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Evidence;
import java.util.Map;
import java.util.TreeMap;

/**
 * Reads what {@link HarborSession#observe} says of the task's tests. Each reward is a score under its own name.
 *
 * @param environment the one that holds those tests
 */
record RewardCheck(Environment environment) implements Check {
    static final String PASSED = "passed";
    static final String REWARDS = "rewards";
    static final String ACCOUNT = "account";

    @Override
    public CheckVerdict check(Evidence evidence) {
        Map<String, Object> seen = evidence.observation();
        boolean passed = Boolean.TRUE.equals(seen.get(PASSED));
        Map<String, CheckVerdict> parts = new TreeMap<>();
        if (seen.get(REWARDS) instanceof Map<?, ?> rewards) {
            rewards.forEach((name, value) -> {
                double score = ((Number) value).doubleValue();
                parts.put(name.toString(), new CheckVerdict(passed || score >= 1, score, ""));
            });
        }
        CheckVerdict main = parts.remove(Rewards.MAIN);
        return new CheckVerdict(passed, main == null ? null : main.score(), String.valueOf(seen.get(ACCOUNT)))
                .withParts(parts);
    }

    /** Edited tests have to run again, so a stored observation will not do. */
    @Override
    public boolean live() {
        return true;
    }

    @Override
    public boolean hasParts() {
        return true;
    }
}
