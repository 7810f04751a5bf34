package dev.shakedown.engine.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Texts;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads pinned commits with the user's own {@code git}. Nothing is checked out, so no hook or filter runs. */
record PinnedCommitReader(HostMachine host) {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(10);
    private static final Pattern REGULAR_FILE =
            Pattern.compile("100(\\d{3}) blob (\\w+) +(\\d+)\t(.*)", Pattern.DOTALL);

    private record Blob(String path, int mode, String id, int size) {}

    /** The regular files of a commit. Links and nested submodules are left out. */
    FileTree fetch(String url, String commit) throws IOException {
        Path store = Files.createTempDirectory("shakedown-git-");
        try {
            run(
                    store,
                    "",
                    "init",
                    "--quiet",
                    "--bare",
                    "--object-format=" + (commit.length() == 40 ? "sha1" : "sha256"));
            try {
                run(store, "", "fetch", "--quiet", "--depth=1", "--", url, commit);
            } catch (UserError e) {
                // Not every server gives out a commit by its id.
                run(store, "", "fetch", "--quiet", "--", url, "+refs/*:refs/all/*");
            }
            return files(store, commit);
        } catch (UserError e) {
            throw new UserError(
                    "cannot get commit " + commit + " of " + url.replaceFirst("//[^/]*@", "//") + ": " + e.getMessage(),
                    e);
        } finally {
            try (Stream<Path> tree = Files.walk(store)) {
                for (Path entry : tree.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(entry);
                }
            }
        }
    }

    /** The commit that the repository around a folder pins it to, checked out or not. Empty if it is no submodule. */
    Optional<FileTree> submodule(Path folder) throws IOException {
        Path top = Stream.iterate(folder.getParent(), Objects::nonNull, Path::getParent)
                .filter(above -> Files.exists(above.resolve(".git")))
                .findFirst()
                .filter(above -> Files.exists(above.resolve(".gitmodules")))
                .orElse(null);
        if (top == null) {
            return Optional.empty();
        }
        String path = top.relativize(folder).toString();
        Matcher link = Pattern.compile("160000 (\\w+) 0\t" + Pattern.quote(path) + "\0")
                .matcher(text(top, "--literal-pathspecs", "ls-files", "--stage", "-z", "--", path));
        if (!link.matches()) {
            return Optional.empty();
        }
        String commit = link.group(1);
        boolean isCheckedOut = Files.exists(folder.resolve(".git"))
                && !new String(run(folder, commit + "\n", "cat-file", "--batch-check"), UTF_8).contains("missing");
        return Optional.of(isCheckedOut ? files(folder, commit) : fetch(urlOf(top, path), commit));
    }

    private String urlOf(Path top, String path) throws IOException {
        String url = Pattern.compile("\0")
                .splitAsStream(text(top, "config", "--file=.gitmodules", "--null", "--list"))
                .filter(setting -> setting.endsWith(".path\n" + path))
                .map(setting -> setting.substring(0, setting.indexOf(".path\n")) + ".url")
                .findFirst()
                .orElseThrow(() -> new UserError(top.resolve(".gitmodules") + " does not name the submodule " + path));
        String found = text(top, "config", "--file=.gitmodules", "--get", url).strip();
        if (found.startsWith(".")) {
            throw new UserError(
                    "the submodule " + path + " has a relative URL; run 'git submodule update --init' in " + top);
        }
        return found;
    }

    private FileTree files(Path repository, String commit) throws IOException {
        List<Blob> blobs = new ArrayList<>();
        long total = 0;
        for (String line : text(repository, "ls-tree", "-r", "-l", "-z", commit).split("\0", -1)) {
            Matcher file = REGULAR_FILE.matcher(line);
            if (file.matches()) {
                total += Long.parseLong(file.group(3));
                FileCollector.requireRoom(blobs.size() + 1, total, file.group(4));
                blobs.add(new Blob(
                        file.group(4),
                        Integer.parseInt(file.group(1), 8),
                        file.group(2),
                        Integer.parseInt(file.group(3))));
            }
        }
        String wanted = blobs.stream().map(blob -> blob.id() + "\n").collect(Collectors.joining());
        ByteBuffer contents = ByteBuffer.wrap(run(repository, wanted, "cat-file", "--batch=%(objectname)"));
        SortedMap<String, FileTree.Entry> entries = new TreeMap<>();
        for (Blob blob : blobs) {
            byte[] content = new byte[blob.size()];
            // Each comes as a line with its id, the content, and a line feed.
            contents.position(contents.position() + blob.id().length() + 1)
                    .get(content)
                    .get();
            entries.put(blob.path(), new FileTree.Entry(content, blob.mode(), Instant.EPOCH));
        }
        return new FileTree(entries);
    }

    private String text(Path folder, String... arguments) throws IOException {
        return new String(run(folder, "", arguments), UTF_8);
    }

    private byte[] run(Path folder, String input, String... arguments) throws IOException {
        Path program = host.program("git").orElseThrow(() -> new UserError("git is not installed"));
        List<String> line =
                new ArrayList<>(List.of(program.toString(), "-c", "gc.auto=0", "-c", "maintenance.auto=false"));
        line.addAll(List.of(arguments));
        Map<String, String> variables = new HashMap<>(host.variables());
        // Under a git hook, these would point every command at the hook's repository.
        variables.keySet().removeAll(Set.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"));
        variables.putAll(Map.of("GIT_TERMINAL_PROMPT", "0", "GIT_ALLOW_PROTOCOL", "file:git:http:https:ssh"));
        try {
            HostCommand.Result result = new HostCommand(line, folder, variables).exchange(input, TIME_LIMIT);
            if (result.exitCode() != 0) {
                throw new UserError("git says: " + Texts.abridge(result.errors().strip(), 400));
            }
            return result.output();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("git was interrupted", e);
        }
    }
}
