package dev.shakedown.agents;

import dev.shakedown.agents.mcp.McpEndpoint;
import dev.shakedown.engine.solver.ToolCalls;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ToolCallLog;
import dev.shakedown.spi.ToolError;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An agent's model, which tells the place of each call and logs the agent's use of its own tools. Those are known only
 * from the conversation: what the model asked for, and what the agent then said had come of it.
 */
final class ObservedModel implements Model {
    /** What the shipped agents put before the name of a tool that the engine serves. */
    private static final Pattern SERVED_PREFIX = Pattern.compile("^(mcp_+)?" + McpEndpoint.NAME + "_+");

    private final Model model;
    private final AgentPlace place;
    private final @Nullable ToolCalls tools;
    private final List<Unanswered> unanswered = new ArrayList<>();

    /** @param logged null for a tool that the engine serves, and so logs when it is really called */
    private record Unanswered(String id, ToolCallLog.@Nullable OpenCall logged) {}

    /** @param tools null where checks see no calls */
    ObservedModel(Model model, AgentPlace place, @Nullable ToolCalls tools) {
        this.model = model;
        this.place = place;
        this.tools = tools;
    }

    @Override
    public ModelReply reply(ModelRequest request) throws InterruptedException {
        for (Message message : request.messages()) {
            place.noteDisclosed(message.text());
            for (MessagePart.ToolResult result : message.parts(MessagePart.ToolResult.class)) {
                place.noteDisclosed(result.text());
                logResult(result);
            }
        }
        try {
            place.noteThinking();
            ModelReply reply = model.reply(request);
            reply.message().parts(MessagePart.ToolCall.class).forEach(this::logCall);
            return reply;
        } finally {
            place.noteActing();
        }
    }

    private synchronized void logCall(MessagePart.ToolCall call) {
        if (tools != null) {
            String bare = SERVED_PREFIX.matcher(call.name()).replaceFirst("");
            boolean served = tools.tools().stream()
                    .anyMatch(tool -> tool.name().equals(bare) || tool.name().equals(call.name()));
            unanswered.add(new Unanswered(call.id(), served ? null : tools.log().begin(call.name(), arguments(call))));
        }
    }

    /** Gemini's calls may have no ids, and are then answered in order. */
    private synchronized void logResult(MessagePart.ToolResult result) {
        unanswered.stream()
                .filter(call -> call.id().equals(result.callId()))
                .findFirst()
                .or(() -> unanswered.stream().findFirst())
                .ifPresent(call -> {
                    unanswered.remove(call);
                    if (call.logged() != null && tools != null) {
                        call.logged().end(Texts.abridge(result.text(), tools.outputLimit()), result.error());
                    }
                });
    }

    /** Some tools take free text. */
    private static Map<String, Object> arguments(MessagePart.ToolCall call) {
        try {
            return ToolCalls.arguments(call.arguments());
        } catch (ToolError notAnObject) {
            return Map.of("input", call.arguments());
        }
    }
}
