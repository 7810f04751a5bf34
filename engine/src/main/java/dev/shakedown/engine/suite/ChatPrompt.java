package dev.shakedown.engine.suite;

import dev.shakedown.util.Texts;
import dev.shakedown.util.input.FieldNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A prompt that is a list of messages.
 *
 * @param earlier the turns before the last of the user's: the user's and the assistant's by turns, and as many of each
 * @param reply the assistant's message after it; empty if there is none
 */
record ChatPrompt(String system, List<String> earlier, String prompt, String reply) {
    static ChatPrompt read(String name, List<?> messages) {
        List<String> system = new ArrayList<>();
        List<String> turns = new ArrayList<>();
        for (Object message : messages) {
            String role = QuestionFields.find(message, "role")
                    .map(value -> FieldNames.fold(value.toString()))
                    .orElseThrow(() -> new RowProblem(
                            "'" + name + "' must be text, or a list of messages that each have 'role' and 'content'"));
            String text = content(name, message);
            boolean usersTurn = turns.size() % 2 == 0;
            if (role.equals("system") || role.equals("developer")) {
                system.add(text);
            } else if (!role.equals("user") && !role.equals("assistant")) {
                throw new RowProblem(
                        "a message's role must be system, user or assistant, not '" + Texts.abridge(role, 60) + "'");
            } else if (role.equals("user") == usersTurn) {
                turns.add(text);
            } else if (turns.isEmpty()) {
                throw new RowProblem("'" + name + "' has the assistant speak before the user");
            } else {
                turns.add(turns.removeLast() + "\n\n" + text);
            }
        }
        if (turns.isEmpty()) {
            // Some sets put the whole question in a system message.
            turns.add(system.isEmpty() ? "" : system.removeLast());
        }
        String reply = turns.size() % 2 == 0 ? turns.removeLast() : "";
        String prompt = turns.removeLast();
        return new ChatPrompt(String.join("\n\n", system), turns, prompt, reply);
    }

    private static String content(String name, Object message) {
        Object content = QuestionFields.find(message, "content").orElse("");
        Optional<String> text = content instanceof String plain
                ? Optional.of(plain.strip())
                : QuestionFields.find(content, "text")
                        .flatMap(QuestionFields::texts)
                        .map(parts -> String.join("\n", parts));
        return text.filter(found -> !found.isBlank())
                .orElseThrow(
                        () -> new RowProblem("each message of '" + name + "' needs a 'content' that is text alone"));
    }
}
