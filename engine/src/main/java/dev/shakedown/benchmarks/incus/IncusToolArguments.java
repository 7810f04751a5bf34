package dev.shakedown.benchmarks.incus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.incus.AllowedInstanceSettings;
import dev.shakedown.runtime.incus.InstanceGuest;
import dev.shakedown.spi.ToolError;
import dev.shakedown.util.Texts;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** A model's arguments to a tool. What is wrong with them goes back to it as a {@link ToolError}. */
record IncusToolArguments(Map<String, Object> values) {
    Optional<String> optional(String name) {
        return switch (values.get(name)) {
            case null -> Optional.empty();
            case String text -> Optional.of(text);
            default -> throw new ToolError("'" + name + "' must be a string");
        };
    }

    String text(String name) {
        return optional(name).orElseThrow(() -> new ToolError("'" + name + "' is missing"));
    }

    /** A text that the kernel will take as a variable's value. */
    String variable(String name) {
        String text = text(name);
        if (text.indexOf('\0') >= 0) {
            throw new ToolError("'" + name + "' cannot hold a NUL character");
        }
        if (text.getBytes(UTF_8).length > InstanceGuest.LONGEST_SCRIPT) {
            throw new ToolError("'" + name + "' is longer than " + Texts.count(InstanceGuest.LONGEST_SCRIPT, "byte"));
        }
        return text;
    }

    String matching(String name, Pattern pattern, String rule) {
        String text = text(name);
        if (!pattern.matcher(text).matches()) {
            throw new ToolError("'" + name + "' must be " + rule);
        }
        return text;
    }

    /** Settings that are all allowed. A number or a boolean is taken as its text, and null as empty. */
    Map<String, String> config() {
        Map<String, String> config = new LinkedHashMap<>();
        switch (values.get("config")) {
            case null -> {}
            case Map<?, ?> given ->
                given.forEach((key, value) -> config.put(key.toString(), Objects.toString(value, "")));
            default -> throw new ToolError("'config' must be an object of keys and values");
        }
        config.forEach(
                (key, value) -> AllowedInstanceSettings.objection(key, value).ifPresent(objection -> {
                    throw new ToolError(objection);
                }));
        return config;
    }
}
