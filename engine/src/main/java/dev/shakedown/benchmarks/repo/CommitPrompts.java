package dev.shakedown.benchmarks.repo;

import dev.shakedown.spi.Agent;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.JarResources;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What the models in a trial are told. */
record CommitPrompts(String request, RepositoryCheckout checkout) {
    static String fill(String name, Map<String, String> values) {
        return Placeholders.fill(JarResources.text(CommitPrompts.class, name + ".txt"), values);
    }

    /** The rules for whoever writes a commit. */
    Message format() {
        return Message.system(fill("format", Map.of()) + providers());
    }

    /** An agent reads the files itself. */
    String forAgent(Agent.Folder folder) {
        String programs = folder.tools().stream()
                .map(tool -> Path.of(tool.target()))
                .filter(path -> path.startsWith(Agent.Folder.PROGRAMS))
                .map(path -> String.valueOf(path.getFileName()))
                .collect(Collectors.joining(", "));
        return fill("agent", Map.of("programs", programs.isEmpty() ? "none" : programs)) + providers() + "\n\n"
                + task(List.of());
    }

    private String providers() {
        return checkout.environment()
                .providers()
                .map(all -> all.stream()
                        .map(provider -> provider.source() + " " + provider.version())
                        .collect(Collectors.joining(", ")))
                .map(list -> "\n\n" + fill("providers", Map.of("providers", list.isEmpty() ? "none" : list)))
                .orElse("");
    }

    /** The request, every file's name, and the text of some. */
    String task(Collection<String> shown) {
        FileTree files = checkout.files();
        String names = files.entries().keySet().stream().map(path -> "/" + path).collect(Collectors.joining("\n"));
        String texts = shown.stream()
                .flatMap(path -> files
                        .get(path)
                        .flatMap(RepositoryListing::text)
                        .map(text -> "<file path=\"/" + path + "\">\n" + text + "</file>")
                        .stream())
                .collect(Collectors.joining("\n\n"));
        return fill("task", Map.of("request", request, "names", names, "texts", texts))
                .stripTrailing();
    }
}
