package dev.shakedown.engine.mutation;

import dev.shakedown.engine.reply.FencedBlock;
import dev.shakedown.engine.reply.MarkdownReply;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ValidationPlan.MutationKind;
import dev.shakedown.util.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Mutants of a solution whose replies are written down as they are.
 *
 * @param wordsCount whether a check reads the final answer, so that its prose is part of the work
 */
record ReplyMutants(List<Message> replies, boolean wordsCount, Map<String, Object> variables) {
    private static final Pattern LOOKING_TOOL = Pattern.compile("(?:list|get|read|show|describe)(?:_.*)?");
    private static final CodeSyntax ARGUMENTS = new CodeSyntax("", false, false);

    List<Mutant> all() {
        List<Mutant> mutants = new ArrayList<>();
        int calls = 0;
        for (int turn = 0; turn < replies.size(); turn++) {
            List<MessagePart> parts = replies.get(turn).parts();
            for (int index = 0; index < parts.size(); index++) {
                Place place = new Place(replies, turn, index);
                if (parts.get(index) instanceof MessagePart.ToolCall call) {
                    calls++;
                    mutants.addAll(ofCall(call, "call " + calls, place));
                } else if (parts.get(index) instanceof MessagePart.Text text && turn == replies.size() - 1) {
                    mutants.addAll(ofText(text.text(), place));
                }
            }
        }
        return mutants;
    }

    private List<Mutant> ofCall(MessagePart.ToolCall call, String name, Place place) {
        if (LOOKING_TOOL.matcher(call.name()).matches()) {
            return List.of();
        }
        Map<String, Object> arguments = Json.readObject(call.arguments());
        List<Mutant> mutants = new ArrayList<>();
        Function<String, List<Message>> withArguments =
                json -> place.holding(List.of(new MessagePart.ToolCall(call.id(), call.name(), json)));
        List<String> shown;
        if (arguments.get("command") instanceof String command) {
            for (LineEdit edit : CodeMutator.editsOf(command, CodeSyntax.COMMANDS, variables)) {
                mutants.add(edit.in(name, edit.kind(), text -> {
                    Map<String, Object> edited = new LinkedHashMap<>(arguments);
                    edited.put("command", text);
                    return withArguments.apply(Json.write(edited));
                }));
            }
            shown = command.strip().lines().toList();
            if (mutants.isEmpty() || shown.size() == 1) {
                return mutants;
            }
        } else {
            CodeMutator.editsOf(call.arguments(), ARGUMENTS, variables).stream()
                    .filter(edit -> !edit.replacement().isEmpty())
                    .forEach(edit -> mutants.add(edit.in(name, edit.kind(), withArguments)));
            shown = List.of(call.name() + " " + call.arguments());
        }
        mutants.add(new Mutant(
                MutationKind.DROP_CALL,
                name,
                shown.getFirst(),
                shown.stream().map(line -> "-" + line).toList(),
                () -> place.holding(List.of())));
        return mutants;
    }

    private List<Mutant> ofText(String text, Place place) {
        Function<String, List<Message>> withText = edited -> place.holding(List.of(new MessagePart.Text(edited)));
        List<FencedBlock> blocks = MarkdownReply.of(text).blocks();
        List<Mutant> mutants = new ArrayList<>();
        int from = 0;
        for (FencedBlock block : blocks) {
            int start = text.indexOf(block.body(), from);
            if (start < 0) {
                continue;
            }
            int end = start + block.body().length();
            from = end;
            CodeSyntax.ofLanguage(block.language()).stream()
                    .flatMap(syntax -> CodeMutator.editsOf(block.body(), syntax, variables).stream())
                    .forEach(edit -> mutants.add(edit.in(
                            "reply",
                            edit.kind(),
                            body -> withText.apply(text.substring(0, start) + body + text.substring(end)))));
        }
        if (blocks.isEmpty() && wordsCount) {
            CodeMutator.valueEditsOf(text, variables)
                    .forEach(edit -> mutants.add(edit.in("reply", edit.kind(), withText)));
        }
        return mutants;
    }

    /** One part of one reply. */
    private record Place(List<Message> replies, int turn, int index) {
        /** The replies with these parts in its place. A reply that is left with no call would end the work, so it goes. */
        List<Message> holding(List<MessagePart> others) {
            Message reply = replies.get(turn);
            List<MessagePart> parts = new ArrayList<>(reply.parts());
            parts.remove(index);
            parts.addAll(index, others);
            List<Message> edited = new ArrayList<>(replies);
            edited.set(turn, new Message(reply.speaker(), parts));
            if (others.isEmpty() && parts.stream().noneMatch(MessagePart.ToolCall.class::isInstance)) {
                edited.remove(turn);
            }
            return edited;
        }
    }
}
