package dev.shakedown.bench;

import dev.shakedown.util.Hashes;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A task of the soak, which asks for its own number, with the mock model's replies to it. */
record SoakCase(Kind kind, int number) {
    private static final Pattern MARK = Pattern.compile("Case ([A-Z]+) (\\d+):");

    enum Kind {
        QUESTION,
        TERRAFORM,
        SHELL,
        DATAOPS
    }

    /** The case that a conversation is about. */
    static SoakCase in(String conversation) {
        Matcher mark = MARK.matcher(conversation);
        if (!mark.find()) {
            throw new IllegalArgumentException("No case is named in " + conversation);
        }
        return new SoakCase(Kind.valueOf(mark.group(1)), Integer.parseInt(mark.group(2)));
    }

    String suite() {
        return "soak-" + Texts.label(kind);
    }

    /** Seven answers of ten are right. */
    boolean answeredRightly() {
        int hash = ByteBuffer.wrap(Hashes.of(toString())).getInt();
        return Math.floorMod(hash, 10) < 7;
    }

    /** A line of a question file, or a {@code task.yaml}. */
    String definition() {
        String mark = "Case " + kind + " " + number + ": ";
        return switch (kind) {
            case QUESTION -> Json.write(Map.of("prompt", mark + "say this case's number.", "expected", number));
            case TERRAFORM -> """
                    prompt: "%skeep this case's number in a resource, and output it as n."
                    environment: terraform
                    checks: [{name: the number, expect: outputs.n == %d}]""".formatted(mark, number);
            case SHELL -> """
                    prompt: "%sappend this case's number to n.txt."
                    environment: sandbox
                    solver: agent
                    checks: [{name: the number, file: n.txt, equals: "%d"}]""".formatted(mark, number);
            case DATAOPS -> """
                    prompt: "%sappend this case's number to /data/n.txt"
                    environment:
                      type: dataops
                      data: {make: dates, path: dates.txt}
                      output: {path: n.txt, as: number}
                    solver: agent
                    checks: [{name: the number, expect: output == %d}]""".formatted(mark, number);
        };
    }

    /** Terraform needs a repair first. The commands append, so a trial that met its earlier files would fail. */
    Map<String, Object> reply(long turn) {
        String answer = answeredRightly() ? String.valueOf(number) : "-1";
        return switch (kind) {
            case QUESTION -> say(answeredRightly() ? answer : "I forget.");
            case TERRAFORM -> say("""
                    File: main.tf
                    ```hcl
                    resource "terraform_data" "kept" {
                      input = %s
                    }
                    output "n" {
                      value = terraform_data.kept.output
                    }
                    ```""".formatted(turn == 0 ? "local.undeclared" : answer));
            case SHELL -> turn == 0 ? run("sleep 1; echo " + answer + " >>n.txt") : say("Done.");
            case DATAOPS -> turn == 0 ? run("sleep 1; echo " + answer + " >>/data/n.txt") : say("Done.");
        };
    }

    private static Map<String, Object> say(String text) {
        return Map.of("role", "assistant", "content", text);
    }

    private static Map<String, Object> run(String command) {
        Map<String, Object> call = Map.of("name", "shell", "arguments", Json.write(Map.of("command", command)));
        return Map.of(
                "role", "assistant", "tool_calls", List.of(Map.of("id", "call", "type", "function", "function", call)));
    }
}
