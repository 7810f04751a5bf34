package dev.shakedown.bench;

import dev.shakedown.util.Json;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** @param tuning what the harness is told about the provider's capacity */
record BenchWorkload(int trials, int concurrency, MockBehaviour behaviour, Tuning tuning) {
    enum Tuning {
        /** The provider takes the full concurrency. */
        DECLARED,
        /** Nothing; it has to find the limit. */
        ADAPTIVE
    }

    /** One JSON object a line, each with a prompt of its own, so that no cache can help. */
    String cases(Function<String, Object> shape) {
        return IntStream.range(0, trials)
                .mapToObj(number -> Json.write(shape.apply("Case " + number + ": what is six times seven?")))
                .collect(Collectors.joining("\n"));
    }

    String plainCases() {
        return cases(prompt -> Map.of("prompt", prompt, "expected", MockBehaviour.ANSWER));
    }
}
