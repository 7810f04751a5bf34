package dev.shakedown.engine.check;

import dev.shakedown.util.TextDifference;
import dev.shakedown.util.Texts;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Says where two JSON values first differ. */
final class ValueDifference {
    private ValueDifference() {}

    /**
     * @param name what the whole is called; "" for none
     * @return such as {@code expected ports[1] to be 443, but found 80}; empty if the values are the same
     */
    static Optional<String> between(String name, JsonNode expected, JsonNode found) {
        if (expected.isObject() && found.isObject()) {
            return Stream.concat(expected.propertyNames().stream(), found.propertyNames().stream())
                    .distinct()
                    .flatMap(key ->
                            between(name.isEmpty() ? key : name + "." + key, expected.path(key), found.path(key))
                                    .stream())
                    .findFirst();
        }
        if (expected.isArray() && found.isArray()) {
            return IntStream.range(0, Math.max(expected.size(), found.size()))
                    .boxed()
                    .flatMap(index ->
                            between(name + "[" + index + "]", expected.path(index), found.path(index)).stream())
                    .findFirst();
        }
        if ((expected.isNumber() && found.isNumber())
                ? expected.decimalValue().compareTo(found.decimalValue()) == 0
                : expected.equals(found)) {
            return Optional.empty();
        }
        String subject = name.isEmpty() ? "it" : Texts.abridge(name, 240);
        if (expected.isString()
                && found.isString()
                && TextDifference.needsPlace(expected.stringValue(), found.stringValue())) {
            TextDifference difference = TextDifference.of(expected.stringValue(), found.stringValue());
            return Optional.of("expected " + subject + " to have " + difference.expected() + " " + difference.place()
                    + ", but found " + difference.found());
        }
        return Optional.of(
                "expected " + subject + " to be " + (expected.isMissingNode() ? "absent" : ShownValues.value(expected))
                        + ", but found " + (found.isMissingNode() ? "nothing" : ShownValues.value(found)));
    }
}
