package dev.shakedown.benchmarks.terraform;

import dev.shakedown.util.input.InputNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A task's {@code solver} settings: what the model is told beyond the usual, and which replies without code are final.
 *
 * @param mayDecline what a model may name as too scarce; empty if it may not decline
 */
record ReplyRules(boolean acceptWords, List<String> mayDecline, String instructions) {
    static ReplyRules read(InputNode options) {
        if (options.isMapping()) {
            options.allow("type", "accept_words", "may_decline", "instructions");
        }
        List<String> resources = options.get("may_decline").texts();
        resources.stream()
                .filter(name -> !name.matches("[a-z0-9_-]+") || name.equals("true") || name.equals("false"))
                .forEach(name -> options.get("may_decline")
                        .problem("'" + name
                                + "' does not name what can fall short in one lower-case word, as memory does"));
        return new ReplyRules(
                options.get("accept_words").flag().orElse(false),
                resources,
                options.get("instructions").text().orElse("").strip());
    }

    /** Paragraphs for the system message. Some may be empty. */
    Stream<String> paragraphs() {
        return Stream.of(
                instructions,
                acceptWords ? TerraformPrompts.text("words", Map.of()) : "",
                mayDecline.isEmpty()
                        ? ""
                        : TerraformPrompts.text("decline", Map.of("resources", String.join(", ", mayDecline))));
    }

    /** Whether a reply that holds no code ends the trial. */
    boolean isFinal(String words) {
        return (acceptWords && !words.isEmpty())
                || (!mayDecline.isEmpty() && !DeclineLines.read(words).isEmpty());
    }

    /** What the model is told after any other reply without code. */
    String reminder() {
        return reminder("no-code");
    }

    String reminderForAgent() {
        return reminder("agent-no-code");
    }

    private String reminder(String name) {
        String noCode = TerraformPrompts.text(name, Map.of());
        return mayDecline.isEmpty() ? noCode : noCode + "\n\n" + TerraformPrompts.text("not-declined", Map.of());
    }
}
