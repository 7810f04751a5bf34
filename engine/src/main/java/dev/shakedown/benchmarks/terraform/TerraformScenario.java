package dev.shakedown.benchmarks.terraform;

import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.input.InputNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One more run of the final code, which the model never sees. All of its texts may hold placeholders.
 *
 * @param inputs the task's, with the scenario's own laid over them
 * @param computed HCL expressions, by the name of the variable that each gives its value
 * @param files laid over the code
 * @param from {@link #EMPTY}, {@link #BEFORE}, {@link #APPLIED}, or the name of an earlier scenario
 */
record TerraformScenario(
        Map<String, @Nullable Object> inputs, Map<String, String> computed, Map<String, String> files, String from) {
    static final String EMPTY = "empty";
    static final String BEFORE = "before";
    static final String APPLIED = "applied";

    static TerraformScenario read(InputNode node, Map<String, @Nullable Object> inputs, Set<String> earlier) {
        node.allow("inputs", "computed", "files", "from");
        Map<String, String> starts = new LinkedHashMap<>();
        List.of(EMPTY, BEFORE, APPLIED).forEach(name -> starts.put(name, name));
        earlier.forEach(name -> starts.put(name, name));
        Map<String, String> files = texts(node.get("files"));
        ForbiddenCode.refusals(new TerraformFiles(FileTree.EMPTY), files, true).forEach(node.get("files")::problem);
        return new TerraformScenario(
                inputs,
                texts(node.get("computed")),
                files,
                node.get("from").choice("starting state", starts).orElse(EMPTY));
    }

    /** The computed values, as a {@code .tfvars} file. */
    String variableFile(Map<String, Object> variables) {
        return computed.entrySet().stream()
                .map(entry -> entry.getKey() + " = (" + Placeholders.fill(entry.getValue(), variables) + "\n)\n")
                .collect(Collectors.joining());
    }

    TerraformFiles layOver(TerraformFiles code, Map<String, Object> variables) {
        return code.edit(Placeholders.fill(FileTree.ofText(files), variables));
    }

    private static Map<String, String> texts(InputNode mapping) {
        Map<String, String> texts = new LinkedHashMap<>();
        mapping.entries().forEach((name, value) -> value.required().text().ifPresent(text -> texts.put(name, text)));
        return texts;
    }
}
