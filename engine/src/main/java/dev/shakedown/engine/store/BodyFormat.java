package dev.shakedown.engine.store;

import dev.shakedown.engine.trial.GradableWork;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.util.Texts;
import io.vertx.core.buffer.Buffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** How the three parts of a trial's body are stored. Old rows must always open, so fields are only ever added. */
final class BodyFormat {
    private BodyFormat() {}

    static Buffer writeChecks(List<TrialOutcome.Finding> findings) {
        return JsonDocuments.write(json -> {
            json.writeStartArray();
            for (TrialOutcome.Finding finding : findings) {
                CheckVerdict verdict = finding.verdict();
                json.writeStartObject();
                json.writeStringProperty("name", finding.name());
                json.writeBooleanProperty("decides", finding.decides());
                if (verdict.passed() != null) {
                    json.writeBooleanProperty("passed", verdict.passed());
                }
                if (verdict.score() != null) {
                    json.writeNumberProperty("score", verdict.score());
                }
                JsonDocuments.writeLabel(json, "remark", verdict.remark());
                json.writeStringProperty("detail", verdict.detail());
                json.writeEndObject();
            }
            json.writeEndArray();
        });
    }

    static List<TrialOutcome.Finding> readChecks(Buffer bytes) {
        return JsonDocuments.read(bytes)
                .valueStream()
                .map(node -> new TrialOutcome.Finding(
                        node.path("name").asString(),
                        node.path("decides").asBoolean(),
                        new CheckVerdict(
                                node.has("passed") ? node.path("passed").asBoolean() : null,
                                node.has("score") ? node.path("score").asDouble() : null,
                                node.path("detail").asString(),
                                JsonDocuments.constant(CheckVerdict.Remark.class, node.path("remark")))))
                .toList();
    }

    static Buffer writeWork(@Nullable GradableWork work) {
        return JsonDocuments.write(json -> {
            if (work == null) {
                json.writeNull();
                return;
            }
            Submission submission = work.submission();
            json.writeStartObject();
            json.writeStringProperty("answer", submission.answer());
            json.writeNumberProperty("repairs", submission.repairs());
            if (submission.stage() != null) {
                json.writeStringProperty("stage", submission.stage());
            }
            if (submission.failure() != null) {
                json.writeStringProperty(
                        "cause", Texts.label(submission.failure().cause()));
                json.writeStringProperty("reason", submission.failure().reason());
                JsonDocuments.writeLabel(
                        json, "circumstance", submission.failure().circumstance());
            }
            JsonDocuments.writeObject(json, "scores", submission.scores());
            JsonDocuments.writeObject(json, "observation", work.observation());
            JsonDocuments.writeObject(json, "variables", work.variables());
            json.writeEndObject();
        });
    }

    static @Nullable GradableWork readWork(Buffer bytes) {
        JsonNode node = JsonDocuments.read(bytes);
        if (node.isNull()) {
            return null;
        }
        Submission submission = new Submission(
                node.path("answer").asString(),
                node.path("repairs").asInt(),
                node.has("stage") ? node.path("stage").asString() : null,
                JsonDocuments.scores(node.path("scores")),
                node.has("cause")
                        ? new Failure(
                                Texts.constant(
                                        FailureCause.class, node.path("cause").asString()),
                                node.path("reason").asString(),
                                null,
                                JsonDocuments.constant(Failure.Circumstance.class, node.path("circumstance")))
                        : null);
        return new GradableWork(
                submission,
                JsonDocuments.object(node.path("observation")),
                JsonDocuments.object(node.path("variables")));
    }

    static Buffer writeTranscript(Transcript transcript, UnaryOperator<String> mask) {
        return JsonDocuments.write(json -> {
            json.writeStartObject();
            json.writeArrayPropertyStart("messages");
            for (Transcript.Entry entry : transcript.entries()) {
                json.writeStartObject();
                json.writeStringProperty("role", Texts.label(entry.role()));
                if (entry.auxiliary()) {
                    json.writeBooleanProperty("errand", true);
                }
                MessageFormat.writeFields(json, entry.message(), entry.reply());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeObjectPropertyStart("attachments");
            transcript.attachments().forEach((name, text) -> json.writeStringProperty(name, mask.apply(text)));
            json.writeEndObject();
            if (!transcript.images().isEmpty()) {
                json.writeObjectPropertyStart("images");
                transcript.images().forEach((name, image) -> {
                    json.writeObjectPropertyStart(name);
                    json.writeStringProperty("media_type", image.mediaType());
                    json.writeStringProperty("base64", image.base64());
                    json.writeEndObject();
                });
                json.writeEndObject();
            }
            json.writeEndObject();
        });
    }

    static Transcript readTranscript(Buffer bytes) {
        JsonNode node = JsonDocuments.read(bytes);
        List<Transcript.Entry> entries = node.path("messages")
                .valueStream()
                .map(entry -> new Transcript.Entry(
                        Texts.constant(ModelRole.class, entry.path("role").asString()),
                        MessageFormat.message(entry),
                        MessageFormat.isReply(entry) ? MessageFormat.reply(entry) : null,
                        entry.has("errand")))
                .toList();
        Map<String, String> attachments = new LinkedHashMap<>();
        node.path("attachments").forEachEntry((name, text) -> attachments.put(name, text.asString()));
        Map<String, MessagePart.Image> images = new LinkedHashMap<>();
        node.path("images")
                .forEachEntry((name, image) -> images.put(
                        name,
                        new MessagePart.Image(
                                image.path("media_type").asString(),
                                image.path("base64").asString())));
        return new Transcript(entries, attachments, images);
    }
}
