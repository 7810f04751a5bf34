package dev.shakedown.benchmarks.kubernetes;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.input.InputNode;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An image that a task adds to its node's registry. Its texts may hold placeholders.
 *
 * @param base one of the stand-ins
 * @param copy for each path in the image, the file of the task's {@code hidden/} that goes there
 */
record PodImage(
        String name,
        String base,
        List<String> command,
        Map<String, String> variables,
        String user,
        Map<String, String> copy) {
    private static final Map<String, String> BASES = Stream.of("busybox", "curlimages/curl", "nginx", "python")
            .collect(Collectors.toMap(base -> base, base -> base));

    static List<PodImage> readAll(InputNode images) {
        List<PodImage> all = new ArrayList<>();
        images.entries().forEach((name, node) -> {
            node.allow("from", "command", "env", "user", "copy");
            if (!name.matches("[^\\s@]+:[^\\s/:]+")) {
                node.problem("an image's name needs a tag, as in shop/web:1.0, and '" + name + "' has none");
            }
            all.add(new PodImage(
                    name,
                    node.get("from").required().choice("image", BASES).orElse(""),
                    node.get("command").texts(),
                    texts(node.get("env")),
                    node.get("user").text().orElse(""),
                    texts(node.get("copy"))));
        });
        return List.copyOf(all);
    }

    /** As {@code registry.py} reads them. */
    static Map<String, Object> describe(List<PodImage> images, FileTree unfilled, Map<String, Object> values) {
        FileTree hidden = Placeholders.fill(unfilled, values);
        Function<String, String> fill = text -> Placeholders.fill(text, values);
        Map<String, Object> all = new TreeMap<>();
        for (PodImage image : images) {
            Map<String, String> files = new TreeMap<>();
            image.copy.forEach((path, source) -> files.put(
                    path,
                    Base64.getEncoder()
                            .encodeToString(hidden.get(source)
                                    .orElseThrow(() -> new TrialFault(
                                            FailureCause.BROKEN_FIXTURE,
                                            "the image " + image.name + " copies hidden/" + source
                                                    + ", which is missing"))
                                    .content())));
            Map<String, String> variables = new TreeMap<>();
            image.variables.forEach((name, value) -> variables.put(name, fill.apply(value)));
            all.put(
                    fill.apply(image.name),
                    Map.of(
                            "from",
                            image.base,
                            "command",
                            image.command.stream().map(fill).toList(),
                            "env",
                            variables,
                            "user",
                            image.user,
                            "files",
                            files));
        }
        return all;
    }

    private static Map<String, String> texts(InputNode mapping) {
        Map<String, String> texts = new TreeMap<>();
        mapping.entries()
                .forEach((key, value) -> texts.put(key, value.required().text().orElse("")));
        return texts;
    }
}
