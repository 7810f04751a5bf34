package dev.shakedown.benchmarks.dataops.data;

import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A dataset as a task asks for it. Its options may hold placeholders. */
public record DatasetRequest(DatasetKind dataset, Map<String, String> options) {
    private static final Map<String, DatasetKind> DATASETS = Stream.of(DatasetKind.values())
            .collect(Collectors.toMap(dataset -> Texts.label(dataset).replace('_', '-'), dataset -> dataset));

    /** Empty after a problem. */
    public static Optional<DatasetRequest> read(InputNode node) {
        if (!node.isMapping()) {
            node.problem("a dataset is a mapping, as in {make: dates, path: dates.txt}");
            return Optional.empty();
        }
        return node.get("make").required().choice("dataset", DATASETS).map(dataset -> {
            node.allow(Stream.concat(Stream.of("make"), dataset.options()).toArray(String[]::new));
            return new DatasetRequest(
                    dataset,
                    dataset.options()
                            .collect(Collectors.toMap(
                                    key -> key,
                                    key -> node.get(key).required().text().orElse(""))));
        });
    }
}
