package dev.shakedown.benchmarks.terraform;

import dev.shakedown.engine.reply.FencedBlock;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.JarResources;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a model is told about its workspace. It holds no value that changes from run to run. */
record TerraformPrompts(
        TerraformTool.Installation installation,
        TerraformOptions options,
        String platformContext,
        TerraformFiles code,
        TerraformState state) {
    private static final Map<String, String> TEXTS = new ConcurrentHashMap<>();

    /** A prompt from the resources, with its placeholders filled. */
    static String text(String name, Map<String, ?> values) {
        return Placeholders.fill(
                TEXTS.computeIfAbsent(name, unused -> JarResources.text(TerraformPrompts.class, name + ".txt")),
                values);
    }

    List<Message> messages(String task, ReplyRules rules) {
        return messages("system", task, rules, code.files().isEmpty() ? "(none)" : files());
    }

    /** An agent reads the files itself. */
    String forAgent(String task, ReplyRules rules) {
        return messages("agent", task, rules, list(code.files().entries().keySet().stream())).stream()
                .map(Message::text)
                .collect(Collectors.joining("\n\n"));
    }

    private List<Message> messages(String instructions, String task, ReplyRules rules, String files) {
        String providers = installation.providers().stream()
                .map(provider -> "    " + provider.requirement())
                .collect(Collectors.joining("\n"));
        String system = text(
                instructions,
                Map.of(
                        "command",
                        installation.executable().command(),
                        "tool",
                        installation.executable().product() + " "
                                + installation.executable().version(),
                        "providers",
                        providers.isEmpty()
                                ? text("no-providers", Map.of())
                                : text("providers", Map.of("providers", providers)),
                        "provisioners",
                        text(
                                options.allowsProvisioners() ? "provisioners-allowed" : "provisioners-refused",
                                Map.of())));
        String user = text(
                "task",
                Map.of(
                        "task",
                        task,
                        "files",
                        files,
                        "inputs",
                        list(options.inputs().keySet().stream()),
                        "state",
                        list(state.resources().stream().map(TerraformState.Resource::address))));
        return List.of(
                Message.system(Stream.of(
                                Stream.of(system),
                                rules.paragraphs(),
                                Stream.of(options.applies() ? "" : text("plan-only", Map.of()), platformContext))
                        .flatMap(parts -> parts)
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining("\n\n"))),
                Message.user(user));
    }

    private String files() {
        StringJoiner all = new StringJoiner("\n\n");
        code.texts().forEach((path, text) -> {
            String language = TerraformFiles.isConfiguration(path) ? "hcl" : "";
            all.add("File: " + path + "\n" + FencedBlock.write(language, text.isEmpty() ? "\n" : text));
        });
        return all.toString();
    }

    private static String list(Stream<String> items) {
        String list = items.map(item -> "- " + item).collect(Collectors.joining("\n"));
        return list.isEmpty() ? "(none)" : list;
    }
}
