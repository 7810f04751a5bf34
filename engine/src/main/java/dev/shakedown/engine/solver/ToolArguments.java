package dev.shakedown.engine.solver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.ToolError;
import dev.shakedown.util.Texts;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** A model's arguments to a tool. What is wrong with them goes back to it as a {@link ToolError}. */
public record ToolArguments(Map<String, Object> values) {
    private static final int LONGEST_PATH = 1_000;

    public Optional<String> optional(String name) {
        return switch (values.get(name)) {
            case null -> Optional.empty();
            case String text -> Optional.of(text);
            default -> throw mustBe(name, "a string");
        };
    }

    /** It may be empty. */
    public String text(String name) {
        return optional(name).orElseThrow(() -> new ToolError("'" + name + "' is missing"));
    }

    public String nonBlank(String name) {
        return nonBlank(name, "a string that is not empty");
    }

    /** @param rule what the model is told that it must be */
    public String nonBlank(String name, String rule) {
        return ifNonBlank(name).orElseThrow(() -> mustBe(name, rule));
    }

    public String matching(String name, Pattern pattern, String rule) {
        return Optional.of(text(name)).filter(pattern.asMatchPredicate()).orElseThrow(() -> mustBe(name, rule));
    }

    public String path(String name) {
        String path = nonBlank(name);
        if (path.length() > LONGEST_PATH || path.chars().anyMatch(Character::isISOControl)) {
            throw mustBe(name, "the path of a file, such as /data/notes.txt");
        }
        return path;
    }

    public Optional<String> optionalPath(String name) {
        return ifNonBlank(name).map(given -> path(name));
    }

    /** A text that the kernel will take as a variable's value. */
    public String variable(String name, int mostBytes) {
        String text = text(name);
        if (text.indexOf('\0') >= 0) {
            throw new ToolError("'" + name + "' cannot hold a NUL character");
        }
        if (text.getBytes(UTF_8).length > mostBytes) {
            throw new ToolError("'" + name + "' is longer than " + Texts.count(mostBytes, "byte"));
        }
        return text;
    }

    /** A number or a boolean is taken as its text, and null as empty. */
    public Map<String, String> settings(String name) {
        Map<String, String> settings = new LinkedHashMap<>();
        switch (values.get(name)) {
            case null -> {}
            case Map<?, ?> given ->
                given.forEach((key, value) -> settings.put(key.toString(), Objects.toString(value, "")));
            default -> throw mustBe(name, "an object of keys and values");
        }
        return settings;
    }

    private Optional<String> ifNonBlank(String name) {
        return values.get(name) instanceof String text && !text.isBlank() ? Optional.of(text) : Optional.empty();
    }

    private static ToolError mustBe(String name, String rule) {
        return new ToolError("'" + name + "' must be " + rule);
    }
}
