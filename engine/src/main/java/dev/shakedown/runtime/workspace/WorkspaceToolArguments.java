package dev.shakedown.runtime.workspace;

import dev.shakedown.spi.ToolError;
import java.util.Map;
import java.util.Optional;

/** The arguments of a call to a tool. All of them are strings. */
record WorkspaceToolArguments(Map<String, Object> values) {
    private static final int LONGEST_PATH = 1_000;

    String text(String name) {
        return optionalText(name).orElseThrow(() -> new ToolError("'" + name + "' must be a string that is not empty"));
    }

    String path(String name) {
        String path = text(name);
        if (path.length() > LONGEST_PATH || path.chars().anyMatch(Character::isISOControl)) {
            throw new ToolError("'" + name + "' must be the path of a file, such as /data/notes.txt");
        }
        return path;
    }

    Optional<String> optionalPath(String name) {
        return optionalText(name).map(given -> path(name));
    }

    private Optional<String> optionalText(String name) {
        return values.get(name) instanceof String text && !text.isBlank() ? Optional.of(text) : Optional.empty();
    }
}
