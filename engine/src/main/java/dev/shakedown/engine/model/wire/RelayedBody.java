package dev.shakedown.engine.model.wire;

import dev.shakedown.spi.Message;
import dev.shakedown.spi.ModelProtocol;
import dev.shakedown.util.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The body of a request that an agent wrote. Every field that no method here names stays as it is. */
public final class RelayedBody {
    /** Numbers of any size and precision come out as they went in. */
    private static final JsonMapper EXACT = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private static final String GENERATION = "generationConfig";

    /** Gemini takes each field in two spellings. */
    private static final Map<String, String> USUAL_SPELLINGS = Map.of(
            "generation_config", GENERATION,
            "system_instruction", "systemInstruction",
            "cached_content", "cachedContent",
            "max_output_tokens", "maxOutputTokens",
            "candidate_count", "candidateCount",
            "top_p", "topP",
            "thinking_config", "thinkingConfig",
            "thinking_budget", "thinkingBudget",
            "thinking_level", "thinkingLevel");

    /** The least that Anthropic takes. */
    private static final int LEAST_THINKING = 1_024;

    private final ModelProtocol protocol;
    private final ObjectNode body;

    /** @throws IllegalArgumentException unless it is a JSON object */
    public RelayedBody(ModelProtocol protocol, byte[] json) {
        this.protocol = protocol;
        try {
            if (!(EXACT.readTree(json) instanceof ObjectNode object)) {
                throw new IllegalArgumentException("the request is not a JSON object");
            }
            body = object;
        } catch (JacksonException e) {
            throw new IllegalArgumentException("the request is not JSON: " + e.getOriginalMessage(), e);
        }
        if (protocol == ModelProtocol.GEMINI) {
            respell(body);
            respell(settings());
            respell(settings().path("thinkingConfig"));
        }
    }

    /** @throws IllegalArgumentException if the provider would have to fetch a part of it, or take one from the account */
    public void requireOwnContent() {
        ProviderExtras.outsideContent(body).ifPresent(field -> {
            throw new IllegalArgumentException("the model gateway takes no '" + field
                    + "' that points outside the request; send the content itself");
        });
    }

    /** Whether it builds on earlier calls that the provider has kept, and so is longer than it looks. */
    public boolean continuesStored() {
        return body.hasNonNull("previous_response_id")
                || body.path("input").valueStream().anyMatch(item -> item.has("id") && item.size() <= 2);
    }

    public boolean streamed() {
        return body.path("stream").asBoolean(false);
    }

    public @Nullable Integer outputCap() {
        int cap = capFields().stream()
                .mapToInt(field -> (int) LenientJson.count(settings(), field))
                .max()
                .orElse(0);
        return cap == 0 ? null : cap;
    }

    /** How many alternatives it asks for. */
    public int replies() {
        return (int)
                Math.max(1, LenientJson.count(settings(), protocol == ModelProtocol.GEMINI ? "candidateCount" : "n"));
    }

    public boolean asksForUsage() {
        return body.path("stream_options").path("include_usage").asBoolean(false);
    }

    /** All that it tells the model, but for the model's own earlier replies. */
    public List<Message> told() {
        return RequestMessages.read(protocol, body);
    }

    /** Leaves only what this model does at its usual price. Gemini has the model in the path. */
    public void addressTo(String model) {
        ProviderExtras.remove(protocol, body);
        if (protocol == ModelProtocol.GEMINI) {
            body.remove("model");
        } else {
            body.put("model", model);
        }
    }

    /** @param ownApi whether the parameters were written for this API, so that their extra fields fit */
    public void apply(ModelParameters params, boolean ownApi) {
        if (params.temperature() != null) {
            writableSettings().put("temperature", params.temperature());
        }
        if (params.topP() != null) {
            writableSettings().put(protocol == ModelProtocol.GEMINI ? "topP" : "top_p", params.topP());
        }
        if (params.reasoningEffort() != null) {
            setEffort(params.reasoningEffort());
        }
        if (ownApi) {
            LenientJson.putIfSet(body, "seed", params.seed());
            LenientJson.merge(body, Json.MAPPER.valueToTree(params.extraBody()));
        }
    }

    /** @param chatField the name that this server has for the output cap of Chat Completions */
    public void capOutput(int tokens, String chatField) {
        writableSettings()
                .remove(capFields())
                .put(protocol == ModelProtocol.CHAT ? chatField : capFields().getFirst(), tokens);
        // Anthropic refuses a request that may think for longer than it may write.
        if (LenientJson.count(body.path("thinking"), "budget_tokens") >= tokens) {
            object(body, "thinking").put("budget_tokens", Math.max(LEAST_THINKING, tokens - 1));
        }
    }

    public void askForUsage() {
        object(body, "stream_options").put("include_usage", true);
    }

    public byte[] bytes() {
        return EXACT.writeValueAsBytes(body);
    }

    private void setEffort(String effort) {
        switch (protocol) {
            case CHAT -> body.put("reasoning_effort", effort);
            case RESPONSES -> object(body, "reasoning").put("effort", effort);
            case MESSAGES -> object(body, "output_config").put("effort", effort);
            case GEMINI ->
                object(writableSettings(), "thinkingConfig")
                        .put("thinkingLevel", effort)
                        .remove("thinkingBudget");
        }
    }

    private List<String> capFields() {
        return switch (protocol) {
            case CHAT -> List.of("max_tokens", "max_completion_tokens");
            case RESPONSES -> List.of("max_output_tokens");
            case MESSAGES -> List.of("max_tokens");
            case GEMINI -> List.of("maxOutputTokens");
        };
    }

    private JsonNode settings() {
        return protocol == ModelProtocol.GEMINI ? body.path(GENERATION) : body;
    }

    private ObjectNode writableSettings() {
        return protocol == ModelProtocol.GEMINI ? object(body, GENERATION) : body;
    }

    private static void respell(JsonNode node) {
        USUAL_SPELLINGS.forEach((other, usual) -> {
            if (node instanceof ObjectNode object && object.has(other)) {
                object.set(usual, object.remove(other));
            }
        });
    }

    private static ObjectNode object(ObjectNode parent, String field) {
        return parent.get(field) instanceof ObjectNode present ? present : parent.putObject(field);
    }
}
