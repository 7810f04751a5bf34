package dev.shakedown.engine.model.script;

import dev.shakedown.spi.AuxiliaryRequest;
import dev.shakedown.spi.CallMeter;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelCapability;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.SolvingStrategy;
import dev.shakedown.spi.Trial;
import dev.shakedown.util.Json;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Says what its script holds, turn by turn, and then nothing. */
public record ScriptedContestant(String name, Function<Trial, List<Message>> script) implements Contestant {

    @Override
    public boolean scripted() {
        return true;
    }

    @Override
    public Map<String, Object> settings() {
        return Map.of();
    }

    /** A script may hold a slip and then its repair. */
    @Override
    public SolvingStrategy strategy() {
        return SolvingStrategy.REPAIR;
    }

    /** What it sees or hears is its script's next reply, and its embeddings are {@link WordVectors}. */
    @Override
    public Set<ModelCapability> capabilities() {
        return EnumSet.allOf(ModelCapability.class);
    }

    @Override
    public Model play(Trial trial, CallMeter meter) {
        Iterator<Message> replies = script.apply(trial).iterator();
        return Model.capable(capabilities(), request -> {
            if (request.auxiliary() instanceof AuxiliaryRequest.Embed(List<String> texts)) {
                return ModelReply.scripted(Message.assistant(AuxiliaryRequest.Embed.encode(
                        texts.stream().map(WordVectors::of).toList())));
            }
            return ModelReply.scripted(
                    replies.hasNext() ? fill(replies.next(), trial.variables()) : Message.assistant(""));
        });
    }

    private static Message fill(Message message, Map<String, Object> values) {
        return new Message(
                message.speaker(),
                message.parts().stream()
                        .map(part -> switch (part) {
                            case MessagePart.Text text -> new MessagePart.Text(Placeholders.fill(text.text(), values));
                            case MessagePart.ToolCall call ->
                                new MessagePart.ToolCall(
                                        call.id(),
                                        call.name(),
                                        Json.write(Placeholders.fillValue(Json.readObject(call.arguments()), values)));
                            default -> part;
                        })
                        .toList());
    }
}
