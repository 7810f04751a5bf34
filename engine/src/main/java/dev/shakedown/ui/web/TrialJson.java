package dev.shakedown.ui.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.engine.trial.TrialUsage;
import dev.shakedown.results.failures.FailureAnalysis;
import dev.shakedown.results.reports.FailureJson;
import dev.shakedown.results.reports.JsonText;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.Submission;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.net.URLEncoder;
import java.util.Map;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The parts of a trial as the API shows them. */
final class TrialJson {
    private static final int MOST_INLINE_CHARACTERS = 512_000;

    private TrialJson() {}

    static ObjectNode result(StoredTrial trial) {
        Submission submission = trial.submission();
        TrialUsage effort = trial.effort();
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("answer", submission == null ? null : submission.answer())
                .put("stage", submission == null ? null : submission.stage())
                .put("turns", effort.turns())
                .put("cost_usd", effort.cost())
                .put("model_ms", effort.modelTime().toMillis())
                .put("elapsed_ms", trial.elapsed().toMillis())
                .put("ended_at", trial.endedAt().toString())
                .putPOJO("scores", trial.outcome().scores())
                .set("usage", JsonText.usage(effort.usage()))
                .set("failure", JsonText.failure(trial.outcome().failure()))
                .set("analysis", FailureAnalysis.of(trial).map(FailureJson::of).orElse(null));
        return json.set("checks", JsonText.checks(trial.outcome()));
    }

    static ArrayNode messages(Transcript transcript) {
        ArrayNode messages = Json.MAPPER.createArrayNode();
        for (Transcript.Entry entry : transcript.entries()) {
            ArrayNode parts = messages.addObject()
                    .put("role", Texts.label(entry.role()))
                    .put("speaker", Texts.label(entry.message().speaker()))
                    .set("reply", entry.reply() == null ? null : reply(entry.reply()))
                    .putArray("parts");
            entry.message().parts().forEach(part -> parts.add(part(part)));
        }
        return messages;
    }

    /** @param trial the path of the trial in the API */
    static ArrayNode artifacts(Transcript transcript, String trial) {
        ArrayNode artifacts = Json.MAPPER.createArrayNode();
        long inline = 0;
        for (Map.Entry<String, String> attachment : transcript.attachments().entrySet()) {
            String text = attachment.getValue();
            inline += text.length();
            artifacts.add(artifact(trial, attachment.getKey(), "text/plain", text.length())
                    .put("text", inline <= MOST_INLINE_CHARACTERS ? text : null));
        }
        transcript
                .images()
                .forEach((name, image) -> artifacts.add(artifact(
                                trial,
                                name,
                                image.mediaType(),
                                image.base64().replace("=", "").length() * 3L / 4)
                        .putNull("text")));
        return artifacts;
    }

    private static ObjectNode artifact(String trial, String name, String mediaType, long size) {
        return Json.MAPPER
                .createObjectNode()
                .put("name", name)
                .put("media_type", mediaType)
                .put("size", size)
                .put("url", trial + "/artifact?name=" + URLEncoder.encode(name, UTF_8));
    }

    private static ObjectNode reply(ModelReply reply) {
        return Json.MAPPER
                .createObjectNode()
                .put("finish", Texts.label(reply.finish()))
                .put("cost_usd", reply.cost())
                .put("latency_ms", reply.latency().toMillis())
                .set("usage", JsonText.usage(reply.usage()));
    }

    private static ObjectNode part(MessagePart part) {
        ObjectNode json = Json.MAPPER.createObjectNode();
        return switch (part) {
            case MessagePart.Text text -> json.put("type", "text").put("text", text.text());
            case MessagePart.Reasoning reasoning ->
                json.put("type", "reasoning").put("text", reasoning.text());
            case MessagePart.Image image ->
                json.put("type", "image").put("media_type", image.mediaType()).put("base64", image.base64());
            case MessagePart.ToolCall call ->
                json.put("type", "tool_call")
                        .put("id", call.id())
                        .put("name", call.name())
                        .put("arguments", call.arguments());
            case MessagePart.ToolResult result ->
                json.put("type", "tool_result")
                        .put("id", result.callId())
                        .put("text", result.text())
                        .put("error", result.error());
        };
    }
}
