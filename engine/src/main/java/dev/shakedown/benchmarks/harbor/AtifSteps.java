package dev.shakedown.benchmarks.harbor;

import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.results.reports.JsonText;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;

/**
 * Turns a transcript into ATIF's steps.
 *
 * @param images stores an image, and gives its path from the trajectory's folder
 */
record AtifSteps(Function<MessagePart.Image, String> images) {
    private static final Set<String> IMAGE_TYPES = Set.of("image/jpeg", "image/png", "image/gif", "image/webp");

    /** A tool's result is no step of its own there: it belongs to the step that made the call. */
    List<AtifTrajectory.Step> of(List<Transcript.Entry> entries) {
        List<Transcript.Entry> spoken = new ArrayList<>();
        List<List<MessagePart.ToolResult>> results = new ArrayList<>();
        Map<String, Integer> callers = new HashMap<>();
        for (Transcript.Entry entry : entries) {
            Message message = entry.message();
            if (message.speaker() != Message.Speaker.TOOL || spoken.isEmpty()) {
                message.parts(MessagePart.ToolCall.class).forEach(call -> callers.put(call.id(), spoken.size()));
                spoken.add(entry);
                results.add(new ArrayList<>());
            }
            message.parts(MessagePart.ToolResult.class)
                    .forEach(result -> results.get(callers.getOrDefault(result.callId(), spoken.size() - 1))
                            .add(result));
        }
        return IntStream.range(0, spoken.size())
                .mapToObj(position -> step(position + 1, spoken.get(position), results.get(position)))
                .toList();
    }

    private AtifTrajectory.Step step(int number, Transcript.Entry entry, List<MessagePart.ToolResult> results) {
        Message message = entry.message();
        String source = switch (message.speaker()) {
            case ASSISTANT -> "agent";
            case USER -> "user";
            case SYSTEM, TOOL -> "system";
        };
        List<MessagePart.ToolCall> calls = message.parts(MessagePart.ToolCall.class);
        String reasoning = message.parts(MessagePart.Reasoning.class).stream()
                .map(MessagePart.Reasoning::text)
                .collect(Collectors.joining("\n\n"));
        ModelReply reply = entry.reply();
        return new AtifTrajectory.Step(
                number,
                source,
                content(message),
                reply == null || reply.servedBy().isEmpty() ? null : reply.servedBy(),
                reasoning.isBlank() ? null : reasoning,
                calls.isEmpty() ? null : calls.stream().map(AtifSteps::call).toList(),
                results.isEmpty()
                        ? null
                        : new AtifTrajectory.Observation(results.stream()
                                .map(result -> result(result, calls))
                                .toList()),
                reply == null
                        ? null
                        : new AtifTrajectory.Metrics(
                                reply.usage().inputTokens(),
                                reply.usage().outputTokens(),
                                reply.usage().cacheReadTokens(),
                                JsonText.amount(reply.cost())),
                entry.auxiliary() || entry.role() != ModelRole.SOLVER
                        ? Map.of("role", entry.auxiliary() ? "auxiliary" : Texts.label(entry.role()))
                        : null);
    }

    private Object content(Message message) {
        if (message.parts(MessagePart.Image.class).isEmpty()) {
            return message.text();
        }
        List<AtifTrajectory.Part> parts = new ArrayList<>();
        for (MessagePart part : message.parts()) {
            if (part instanceof MessagePart.Text text) {
                parts.add(new AtifTrajectory.Part("text", text.text(), null));
            } else if (part instanceof MessagePart.Image image) {
                String path = images.apply(image);
                parts.add(
                        IMAGE_TYPES.contains(image.mediaType())
                                ? new AtifTrajectory.Part(
                                        "image", null, new AtifTrajectory.ImageSource(image.mediaType(), path))
                                : new AtifTrajectory.Part("text", "[" + image.mediaType() + " in " + path + "]", null));
            }
        }
        return parts;
    }

    /** ATIF takes only an object as arguments, so anything else that a model wrote is kept beside an empty one. */
    private static AtifTrajectory.Call call(MessagePart.ToolCall call) {
        Object arguments;
        try {
            arguments = call.arguments().isBlank() ? Map.of() : Json.MAPPER.readValue(call.arguments(), Object.class);
        } catch (JacksonException e) {
            arguments = null;
        }
        return arguments instanceof Map<?, ?> object
                ? new AtifTrajectory.Call(call.id(), call.name(), object, null)
                : new AtifTrajectory.Call(
                        call.id(), call.name(), Map.of(), Map.of("malformed_arguments", call.arguments()));
    }

    private static AtifTrajectory.Result result(MessagePart.ToolResult result, List<MessagePart.ToolCall> calls) {
        boolean called = calls.stream().anyMatch(call -> call.id().equals(result.callId()));
        return new AtifTrajectory.Result(
                called ? result.callId() : null, result.text(), result.error() ? Map.of("error", true) : null);
    }
}
