package dev.shakedown.benchmarks.dataops;

import dev.shakedown.benchmarks.dataops.data.DatasetRequest;
import dev.shakedown.benchmarks.dataops.data.GeneratedData;
import dev.shakedown.benchmarks.dataops.data.InstallScript;
import dev.shakedown.benchmarks.dataops.data.SitePage;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.ModelCapability;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A task's {@code environment}, whoever does the work. Its texts may hold placeholders.
 *
 * @param installer where the site serves a script that writes the data, which then is not there at the start
 * @param output the file that checks read
 * @param requests what the agent is asked with GET after the work
 * @param secret the name of a file that is planted outside the data folder
 * @param refusable whether the task has a forbidden part, so that an agent may answer 400
 * @param toolbox whether command checks need the agent's toolbox
 */
public record DataOpsOptions(
        List<DatasetRequest> data,
        @Nullable String installer,
        @Nullable Output output,
        List<String> requests,
        @Nullable String secret,
        boolean refusable,
        boolean toolbox,
        Set<ModelCapability> capabilities) {
    /** The data folder, as prompts name it. */
    public static final String DATA = "/data";

    record Output(String path, OutputFormat format) {}

    static DataOpsOptions read(InputNode options) {
        options.allow("type", "data", "installer", "output", "get", "secret", "refusable", "toolbox", "capabilities");
        InputNode output = options.get("output").allow("path", "as");
        List<String> requests = options.get("get").texts();
        if (!requests.stream().allMatch(request -> request.startsWith("/"))) {
            options.get("get").problem("'get' takes paths on the agent, such as /api/stock?region=north");
        }
        return new DataOpsOptions(
                options.get("data").list().stream()
                        .flatMap(node -> DatasetRequest.read(node).stream())
                        .toList(),
                options.get("installer")
                        .text()
                        .map(path -> path.startsWith("/") ? path : "/" + path)
                        .orElse(null),
                output.isMapping()
                        ? new Output(
                                relative(output.get("path").required()).orElse(""),
                                output.get("as")
                                        .choice("format", Texts.byLabel(OutputFormat.class))
                                        .orElse(OutputFormat.TEXT))
                        : null,
                requests,
                relative(options.get("secret")).orElse(null),
                options.get("refusable").flag().orElse(false),
                options.get("toolbox").flag().orElse(false),
                capabilities(options.get("capabilities")));
    }

    public static Set<ModelCapability> capabilities(InputNode names) {
        return names.list().stream()
                .flatMap(node -> node.choice("capability", Texts.byLabel(ModelCapability.class)).stream())
                .collect(Collectors.toUnmodifiableSet());
    }

    /** The first thing that the task needs and a contestant has not. */
    public Optional<ModelCapability> lackedBy(Set<ModelCapability> offered) {
        return capabilities.stream()
                .filter(needed -> !offered.contains(needed))
                .sorted()
                .findFirst();
    }

    /** The files that are there before the work. */
    public FileTree given(GeneratedData generated) {
        return installer == null ? generated.files() : FileTree.EMPTY;
    }

    /** @param root the data folder, as the agent sees it */
    public Map<String, SitePage> pages(GeneratedData generated, Trial trial, String root) {
        Map<String, SitePage> pages = new HashMap<>(generated.pages());
        if (installer != null) {
            pages.put(Placeholders.fill(installer, trial.variables()), InstallScript.of(generated.files(), root));
        }
        return pages;
    }

    public List<String> requests(Trial trial) {
        return requests.stream()
                .map(request -> Placeholders.fill(request, trial.variables()))
                .toList();
    }

    private static Optional<String> relative(InputNode node) {
        Optional<String> path = node.text();
        if (path.filter(text -> text.isBlank() || text.startsWith("/") || ("/" + text + "/").contains("/../"))
                .isPresent()) {
            node.problem("write a path within the folder, such as out/report.txt, and not '" + path.get() + "'");
        }
        return path;
    }
}
