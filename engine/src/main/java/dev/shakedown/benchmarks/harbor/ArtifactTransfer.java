package dev.shakedown.benchmarks.harbor;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.spi.FileTree;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes a step's artifacts out of the contestant's containers, for tests that have a container of their own. */
final class ArtifactTransfer {
    private static final HarborTask.Artifact ALWAYS =
            new HarborTask.Artifact("/logs/artifacts", HarborTaskReader.MAIN_SERVICE, List.of());
    private static final Pattern GLOB_PART = Pattern.compile("\\[(?:[\\w.]|0-9|a-z|A-Z)+]|(?s).");

    /** What each path is: a folder, an executable file, or anything else. */
    private static final String KINDS = "for path; do if [ -d \"$path\" ]; then echo folder;"
            + " elif [ -x \"$path\" ]; then echo program; else echo other; fi; done";

    private static final String EMPTY_FOLDERS = "for path; do mkdir -p -- \"$path\" && chmod 777 -- \"$path\""
            + " && rm -rf -- \"$path\"/* \"$path\"/.[!.]* \"$path\"/..?*; done; chmod +x /tests/test.sh";

    private final Map<String, FileTree> folders = new LinkedHashMap<>();
    private final Map<String, FileTree.Entry> files = new LinkedHashMap<>();

    /** @param services gives a Compose service by its name */
    ArtifactTransfer(List<HarborTask.Artifact> declared, Function<String, Guest> services) throws InterruptedException {
        List<HarborTask.Artifact> artifacts = new ArrayList<>(declared);
        if (declared.stream().noneMatch(artifact -> artifact.path().matches(ALWAYS.path() + "/?"))) {
            artifacts.addFirst(ALWAYS);
        }
        // Another service may have no shell.
        List<String> kinds = run(
                        services.apply(HarborTaskReader.MAIN_SERVICE),
                        KINDS,
                        artifacts.stream().map(HarborTask.Artifact::path).toList())
                .lines()
                .toList();
        for (int position = 0; position < artifacts.size(); position++) {
            HarborTask.Artifact artifact = artifacts.get(position);
            boolean known = artifact.service().equals(HarborTaskReader.MAIN_SERVICE) && position < kinds.size();
            take(services.apply(artifact.service()), artifact, known ? kinds.get(position) : "other");
        }
    }

    private void take(Guest source, HarborTask.Artifact artifact, String kind) throws InterruptedException {
        Optional<byte[]> file = kind.equals("folder") ? Optional.empty() : source.read(artifact.path());
        if (file.isPresent()) {
            files.put(
                    artifact.path(),
                    new FileTree.Entry(file.get(), kind.equals("program") ? 0755 : 0644, Instant.now()));
            return;
        }
        SortedMap<String, FileTree.Entry> below =
                new TreeMap<>(source.copyOut(artifact.path()).entries());
        if (kind.equals("folder") || !below.isEmpty()) {
            for (String glob : artifact.excluded()) {
                below.keySet().removeIf(asTarReadsIt(glob)::matches);
            }
            folders.put(artifact.path(), new FileTree(below));
        }
    }

    /** Puts each at its own path. A folder replaces what the image has there. */
    void deliver(Guest target) throws InterruptedException {
        run(target, EMPTY_FOLDERS, List.copyOf(folders.keySet()));
        for (var folder : folders.entrySet()) {
            target.copyIn(folder.getKey(), folder.getValue());
        }
        for (var file : files.entrySet()) {
            int slash = file.getKey().lastIndexOf('/');
            target.copyIn(
                    slash < 0 ? target.workFolder() : file.getKey().substring(0, slash + 1),
                    new FileTree(new TreeMap<>(Map.of(file.getKey().substring(slash + 1), file.getValue()))));
        }
    }

    /** It may start at any folder, takes all that is below what it names, and its stars match slashes too. */
    private static com.google.re2j.Pattern asTarReadsIt(String glob) {
        String expression = GLOB_PART
                .matcher(glob.replaceAll("^\\./|/+$", ""))
                .results()
                .map(MatchResult::group)
                .map(part -> switch (part) {
                    case "*" -> ".*";
                    case "?" -> ".";
                    default -> part.length() > 2 ? part : com.google.re2j.Pattern.quote(part);
                })
                .collect(Collectors.joining());
        return com.google.re2j.Pattern.compile("(?s)(.*/)?" + expression + "(/.*)?");
    }

    private static String run(Guest guest, String script, List<String> paths) throws InterruptedException {
        return guest.run(
                        Stream.concat(Stream.of("/bin/sh", "-c", script, "sh"), paths.stream())
                                .toList(),
                        CommandContext.DEFAULT.as("0"),
                        new byte[0],
                        Duration.ofMinutes(1))
                .stdout();
    }
}
