package dev.shakedown.agents;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import dev.shakedown.spi.HostMount;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A copy of the folder of a user's own agent, so that an edit changes no sweep that is running. Keys stay behind. */
final class OwnAgentFiles implements AgentFiles {
    private static final String INSIDE = "/opt/agent";
    private static final Pattern LEFT_OUT = Pattern.compile("\\.env(rc|\\..*)?|.*\\.env|\\.git");

    private final AgentProfile profile;
    private final @Nullable Path source;
    private final HostMachine host;
    private final ReentrantLock lock = new ReentrantLock();
    private @Nullable Installed installed;

    /** @param source null for an agent that the guest already has */
    OwnAgentFiles(AgentProfile profile, @Nullable Path source, HostMachine host) {
        this.profile = profile;
        this.source = source;
        this.host = host;
    }

    @Override
    public Installed install() throws InterruptedException {
        lock.lockInterruptibly();
        try {
            if (installed == null) {
                installed = source == null ? new Installed(List.of(), version(List.of())) : copy(source);
            }
            return installed;
        } catch (IOException e) {
            throw new UserError(
                    "the files of the agent '" + profile.name() + "' cannot be copied from " + source + ": "
                            + TextFiles.explain(e),
                    e);
        } finally {
            lock.unlock();
        }
    }

    private Installed copy(Path named) throws IOException, InterruptedException {
        Path folder = named.toRealPath();
        if (!Files.isDirectory(folder) || host.workingFolder().toRealPath().startsWith(folder)) {
            throw new UserError("the 'files' of the agent '" + profile.name()
                    + "' must be a folder of its own, which does not hold the"
                    + " working folder with its suites and their answers; " + folder + " is not");
        }
        List<Path> entries = new ArrayList<>();
        list(folder, entries);
        entries.stream().filter(OwnAgentFiles::isAnswers).findFirst().ifPresent(answers -> {
            throw new UserError("the 'files' of the agent '" + profile.name() + "' hold " + answers
                    + ", which no contestant may see; keep the agent and the tasks in separate folders");
        });
        List<String> facts = new ArrayList<>();
        for (Path entry : entries) {
            facts.add(folder.relativize(entry) + " " + describe(entry));
        }
        String version = version(facts);
        Path copy = host.home().resolve("agents").resolve(version);
        if (!Files.isDirectory(copy)) {
            ReadableFolder.make(copy, draft -> {
                for (Path entry : entries) {
                    Files.copy(entry, draft.resolve(folder.relativize(entry)), NOFOLLOW_LINKS);
                }
            });
        }
        return new Installed(List.of(new HostMount(copy, INSIDE)), version);
    }

    /** A task's own file holds its checks. */
    private static boolean isAnswers(Path entry) {
        String name = String.valueOf(entry.getFileName());
        return name.equals("suite.yaml")
                || (name.matches("task\\.(yaml|toml)")
                        && Stream.of("hidden", "solution")
                                .map(entry::resolveSibling)
                                .anyMatch(Files::isDirectory));
    }

    /** Parents come first. */
    private static void list(Path folder, List<Path> entries) throws IOException {
        for (Path entry : UntrustedTrees.list(folder).stream().sorted().toList()) {
            BasicFileAttributes kind = Files.readAttributes(entry, BasicFileAttributes.class, NOFOLLOW_LINKS);
            if (!kind.isOther()
                    && !LEFT_OUT.matcher(String.valueOf(entry.getFileName())).matches()) {
                entries.add(entry);
                if (kind.isDirectory()) {
                    list(entry, entries);
                }
            }
        }
    }

    private static String describe(Path entry) throws IOException {
        if (Files.isSymbolicLink(entry)) {
            return "link " + Files.readSymbolicLink(entry);
        }
        return Files.isDirectory(entry)
                ? "folder"
                : Files.isExecutable(entry) + " " + Hashes.hex(Files.readAllBytes(entry));
    }

    private String version(List<String> facts) {
        return Hashes.hex(profile.run().toString(), profile.variables().toString(), String.join("\n", facts))
                .substring(0, 16);
    }
}
