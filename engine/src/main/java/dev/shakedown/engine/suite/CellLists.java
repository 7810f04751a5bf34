package dev.shakedown.engine.suite;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads a list that is written in one cell of a table. */
final class CellLists {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .build();

    private CellLists() {}

    /** A list as JSON or Python writes it. */
    static Optional<List<String>> bracketed(String cell) {
        if (!cell.startsWith("[")) {
            return Optional.empty();
        }
        try {
            JsonNode list = MAPPER.readTree(cell);
            return list.valueStream().allMatch(JsonNode::isValueNode)
                    ? Optional.of(list.valueStream().map(JsonNode::asString).toList())
                    : Optional.empty();
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }

    static List<String> read(String cell, Pattern separator) {
        return cell.isEmpty() ? List.of() : bracketed(cell).orElseGet(() -> List.of(separator.split(cell)));
    }
}
