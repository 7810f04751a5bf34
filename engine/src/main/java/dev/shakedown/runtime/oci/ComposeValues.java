package dev.shakedown.runtime.oci;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.FileTree;
import dev.shakedown.util.Texts;
import dev.shakedown.util.config.DotEnv;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the values of one Compose file with their variables filled in, and notes what stands in the task's way. */
final class ComposeValues {
    private static final Pattern WORD_PART =
            Pattern.compile("(?s)(\\s+)|'([^']*)'|\"((?:[^\"\\\\]++|\\\\.)*+)\"|\\\\(.)|([^\\s'\"\\\\]+)");

    private final ContainerRequest request;
    private final ContainerSettings settings;
    private final InputNode file;
    private final InputProblems problems;
    private final Map<String, String> requested = new LinkedHashMap<>();
    private final Set<String> obstacles = new LinkedHashSet<>();
    private final HostVariables variables;

    ComposeValues(
            ContainerRequest request,
            ContainerSettings settings,
            HostVariables host,
            InputNode file,
            InputProblems problems) {
        this.problems = problems;
        this.request = request;
        this.settings = settings;
        this.file = file;
        request.variables().forEach((name, text) -> {
            host.refused(text).ifPresent(obstacles::add);
            requested.put(name, host.expand(text));
        });
        Map<String, String> own =
                new HashMap<>(file.isPresent() ? variablesFile(".env").orElse(Map.of()) : Map.of());
        own.putAll(request.compose().values());
        own.putAll(requested);
        variables = host.over(own);
    }

    ContainerRequest request() {
        return request;
    }

    /** The request's variables, filled in. */
    Map<String, String> requested() {
        return requested;
    }

    InputNode file() {
        return file;
    }

    List<String> obstacles() {
        return List.copyOf(obstacles);
    }

    /** Any other key of the mapping skips the task, since passing it over could change the result. */
    void honour(InputNode mapping, String... keys) {
        mapping.entries().keySet().stream()
                .filter(key -> !key.startsWith("x-") && !List.of(keys).contains(key))
                .forEach(key -> unsupported("'" + Texts.abridge(key, 60) + "'"));
    }

    void unsupported(String what) {
        obstacles.add(file.file() + " uses " + what + ", which Shakedown cannot honour");
    }

    void require(ContainerSettings.Allowance allowance, String what) {
        if (!settings.allowed().contains(allowance)) {
            obstacles.add("refused: it asks for " + what + ". " + ContainerSettings.howToAllow(allowance));
        }
    }

    InputNode filled(InputNode node) {
        return node.isMapping() || node.isList()
                ? node
                : node.text()
                        .filter(text -> text.contains("$"))
                        .map(text -> node.like(expand(text)))
                        .orElse(node);
    }

    Optional<String> text(InputNode node) {
        return filled(node).text();
    }

    List<String> texts(InputNode node) {
        return node.list().stream().flatMap(item -> text(item).stream()).toList();
    }

    boolean flag(InputNode node) {
        return filled(node).flag().orElse(false);
    }

    /** A mapping, or a list of {@code NAME=VALUE}. A name alone asks for the host's variable. */
    Map<String, String> assignments(InputNode node) {
        Map<String, String> all = new LinkedHashMap<>();
        if (node.isMapping()) {
            node.entries().forEach((name, value) -> all.put(name, text(value).orElseGet(() -> expand("$" + name))));
            return all;
        }
        for (String line : texts(node)) {
            String[] halves = line.split("=", 2);
            all.put(halves[0], halves.length == 2 ? halves[1] : expand("$" + line));
        }
        return all;
    }

    /** Empty if the task has no such file. */
    Optional<Map<String, String>> variablesFile(String path) {
        return request.files()
                .get(path)
                .map(entry -> DotEnv.parse("environment/" + path, decode(path, entry), problems));
    }

    String decode(String path, FileTree.Entry entry) {
        return TextFiles.decode("environment/" + path, entry.content(), problems)
                .orElse("");
    }

    /** A list, or a text that is split as a shell would split it. */
    Optional<List<String>> command(InputNode node) {
        return node.isList() ? Optional.of(texts(node)) : text(node).map(line -> words(line, node));
    }

    /** A path within the task's files, where the empty one is all of them. Empty if it leads out. */
    static Optional<String> within(String path) {
        String normal = Path.of(path.replace("\0", "")).normalize().toString();
        return normal.matches("(?s)(/|~|\\.\\.$|\\.\\./).*") ? Optional.empty() : Optional.of(normal);
    }

    static FileTree below(FileTree files, String folder) {
        return folder.isEmpty() ? files : files.under(folder);
    }

    private String expand(String text) {
        variables.refused(text).ifPresent(obstacles::add);
        return variables.expand(text);
    }

    private static List<String> words(String line, InputNode place) {
        List<String> words = new ArrayList<>();
        boolean between = true;
        Matcher part = WORD_PART.matcher(line);
        for (int position = 0; position < line.length(); position = part.end()) {
            if (!part.region(position, line.length()).lookingAt()) {
                place.problem("the command has a quote that is never closed");
                break;
            }
            if (part.group(1) == null) {
                String text = part.group(3) != null
                        ? part.group(3).replaceAll("\\\\([\"\\\\$`])", "$1")
                        : requireNonNullElse(part.group(2), requireNonNullElse(part.group(4), part.group()));
                words.add(between ? text : words.removeLast() + text);
            }
            between = part.group(1) != null;
        }
        return words;
    }
}
