package dev.shakedown.results.dotai;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What dot-ai's loader groups records by: a file's name up to its SDK. */
record RecordScenario(String tool, String interaction) {
    /** The loader ends a scenario's name at this word. With any other, each file is a scenario of its own. */
    static final String SDK = "vercel";

    /** Those of dot-ai's own integration tests. */
    static final List<RecordScenario> STANDARD = Stream.of(
                    "remediate_manual_analyze",
                    "remediate_automatic_analyze_execute",
                    "recommend_clarification_phase",
                    "capability_auto_scan",
                    "capability_crud_auto_scan",
                    "capability_list_auto_scan",
                    "capability_search_auto_scan",
                    "pattern_triggers_step",
                    "policy_triggers_step",
                    "policy_store_only_triggers")
            .map(RecordScenario::parse)
            .toList();

    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyy-MM-dd_HHmmssSSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** @return empty if the name does not have the record's SDK, nor the usual one */
    static Optional<RecordScenario> ofFile(String name, String sdk) {
        int end = name.contains("_" + SDK + "_") ? name.indexOf("_" + SDK + "_") : name.indexOf("_" + sdk + "_");
        return end <= 0 ? Optional.empty() : Optional.of(parse(name.substring(0, end)));
    }

    private static RecordScenario parse(String name) {
        String[] parts = name.split("_", 2);
        return new RecordScenario(parts[0], parts.length == 1 ? "" : parts[1]);
    }

    /** @param model already safe in a path */
    String fileName(String model, Instant time) {
        return tool + "_" + interaction + "_" + SDK + "_" + model + "_" + STAMP.format(time) + ".jsonl";
    }
}
