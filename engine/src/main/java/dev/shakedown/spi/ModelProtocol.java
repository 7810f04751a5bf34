package dev.shakedown.spi;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** An API in which an agent can call a model. */
public enum ModelProtocol {
    CHAT("openai"),
    RESPONSES("openai-responses"),
    MESSAGES("anthropic"),
    GEMINI("gemini");

    public static final Map<String, ModelProtocol> BY_LABEL =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(ModelProtocol::label, api -> api));

    private final String label;

    ModelProtocol(String label) {
        this.label = label;
    }

    /** As the configuration spells it. */
    public String label() {
        return label;
    }
}
