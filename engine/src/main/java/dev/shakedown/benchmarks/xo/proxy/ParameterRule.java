package dev.shakedown.benchmarks.xo.proxy;

import java.util.HashMap;
import java.util.Map;

/** What one parameter of an allowed method may be. */
sealed interface ParameterRule {
    /** A value that names no object. */
    record Plain() implements ParameterRule {}

    /** The id of an object that the trial may refer to. */
    record Visible(String type) implements ParameterRule {}

    /** The id of an object that the trial made. */
    record Owned(String type) implements ParameterRule {}

    /** An object with these fields and no others. */
    record Fields(Map<String, ParameterRule> rules) implements ParameterRule {
        Fields plain(String names) {
            Fields fields = this;
            for (String name : names.split(" ", -1)) {
                fields = fields.with(name, new Plain());
            }
            return fields;
        }

        Fields with(String name, ParameterRule rule) {
            Map<String, ParameterRule> more = new HashMap<>(rules);
            more.put(name, rule);
            return new Fields(more);
        }
    }

    /** A list or a map. */
    record Each(ParameterRule item) implements ParameterRule {}
}
