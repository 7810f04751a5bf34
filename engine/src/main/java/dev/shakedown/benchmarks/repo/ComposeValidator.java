package dev.shakedown.benchmarks.repo;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.Agent;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code docker compose config}, which needs no daemon. A file such as compose.prod.yaml is laid over its main file. */
record ComposeValidator(HostMachine host, Sandbox sandbox) implements FileValidator {
    private static final Pattern FILE = Pattern.compile("(.*/)?((?:docker-)?compose)(\\.[\\w.-]+)?\\.ya?ml");
    private static final int MOST_FILES = 20;
    private static final List<String> CONFIG = List.of("--profile=*", "config", "--format=json");

    @Override
    public String name() {
        return "compose";
    }

    @Override
    public boolean appliesTo(FileTree files) {
        return !RepositoryListing.matching(files, FILE).isEmpty();
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        String version = program().ask("version", "--short");
        if (version.startsWith("1.")) {
            throw new UserError(
                    "docker-compose " + version + " is too old. " + FileValidators.installAdvice("docker-compose"));
        }
        return Map.of("docker-compose", version);
    }

    @Override
    public Agent.Folder equip(Agent.Folder folder) {
        return program().addTo(folder);
    }

    @Override
    public Report examine(ScratchFolder scratch, FileTree files) throws InterruptedException {
        Set<String> paths = RepositoryListing.matching(files, FILE).keySet();
        if (paths.size() > MOST_FILES) {
            return Report.invalid("There are more than " + MOST_FILES + " Compose files.");
        }
        SandboxFolder work = scratch.folder("work");
        work.write(files);
        Map<String, Object> projects = new TreeMap<>();
        for (String path : paths) {
            List<String> arguments = Stream.concat(layers(path, paths).map(layer -> "--file=" + layer), CONFIG.stream())
                    .toList();
            MachineSession.Output output = program().run(scratch, work, arguments, "");
            // Its paths are absolute, and where the copy lies is nobody's concern.
            String top = scratch.locate(SandboxMount.writable(work.path(), "/work"));
            if (output.exitCode() != 0) {
                return Report.invalid(path + ": "
                        + output.stderr().replaceAll("(?m)^time=.*\n", "").replace(top + "/", ""));
            }
            projects.put(
                    path, Json.readObject(output.stdout().replaceAll("\"" + Pattern.quote(top) + "(?=[/\"])", "\".")));
        }
        return Report.valid(projects);
    }

    /** A main file with its override, as Compose itself takes them, or another file over its main one. */
    private static Stream<String> layers(String path, Set<String> all) {
        MatchResult name = FILE.matcher(path).results().findFirst().orElseThrow();
        String stem = requireNonNullElse(name.group(1), "") + name.group(2);
        // Where both endings are there, Compose takes .yaml for a main file and .yml for an override.
        return name.group(3) == null
                ? Stream.concat(Stream.of(path), first(all, stem + ".override.yml", stem + ".override.yaml"))
                : Stream.concat(first(all, stem + ".yaml", stem + ".yml"), Stream.of(path));
    }

    private static Stream<String> first(Set<String> all, String... names) {
        return Stream.of(names).filter(all::contains).limit(1);
    }

    /** Docker's plugin comes before PATH, where the old Python program often has the same name. */
    private HostProgram program() {
        Stream<Path> folders = Stream.of(
                host.tools().resolve("bin"),
                host.userHome().resolve(".docker/cli-plugins"),
                Path.of("/usr/local/lib/docker/cli-plugins"),
                Path.of("/usr/libexec/docker/cli-plugins"));
        return HostProgram.find(
                sandbox,
                "docker-compose",
                Stream.concat(
                        folders.map(folder -> folder.resolve("docker-compose")),
                        host.program("docker-compose").stream()),
                FileValidators.installAdvice("docker-compose"));
    }
}
