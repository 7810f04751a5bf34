package dev.shakedown.runtime.programs;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a sandbox needs of the host to run some programs. Everything keeps the path that it has on the host, since
 * scripts, links and libraries name each other by it. It does not change once {@link ProgramSearch} has returned it.
 */
public final class ProgramFiles {
    public static final ProgramFiles NONE = new ProgramFiles(path -> true);

    private static final int MOST_LINKS = 40;

    private final Predicate<Path> system;
    private final Set<Path> shown = new TreeSet<>();
    private final Set<Path> folders = new TreeSet<>();
    private final SortedMap<Path, Path> links = new TreeMap<>();
    private final SequencedSet<Path> searchPath = new LinkedHashSet<>();
    private final Map<String, String> variables = new TreeMap<>();

    /** @param system whether every sandbox has a path anyway */
    ProgramFiles(Predicate<Path> system) {
        this.system = system;
    }

    /** A whole installation that needs nothing but the system, with its {@code bin} first on PATH. */
    public static ProgramFiles ofPrefix(Path prefix) throws IOException {
        ProgramFiles files = new ProgramFiles(path -> false);
        files.show(prefix);
        files.search(prefix.resolve("bin"));
        return files;
    }

    /** Files, and folders with all that they hold. None lies within another. */
    public List<Path> shown() {
        return shown.stream().filter(this::isSeparate).toList();
    }

    /** The folders on the way to the rest, parents first. They are otherwise empty. */
    public List<Path> folders() {
        return folders.stream()
                .filter(folder -> isSeparate(folder) && !shown.contains(folder))
                .toList();
    }

    /** Each link, with its target as written. */
    public Map<Path, Path> links() {
        SortedMap<Path, Path> separate = new TreeMap<>(links);
        separate.keySet().removeIf(link -> !isSeparate(link));
        return separate;
    }

    /** The folders that go before the system's on PATH. */
    public List<Path> searchPath() {
        return List.copyOf(searchPath);
    }

    public Map<String, String> variables() {
        return Map.copyOf(variables);
    }

    /** Whether a path lies directly in one of the folders that a sandbox replaces with the trial's own. No link does. */
    public static boolean isInWritableFolder(Path path) {
        return path.getNameCount() == 2 && (path.startsWith("/tmp") || path.startsWith("/work"));
    }

    boolean isSystem(Path path) {
        return system.test(path);
    }

    void search(Path folder) {
        if (!isSystem(folder)) {
            searchPath.add(folder);
        }
    }

    void set(String variable, String value) {
        variables.put(variable, value);
    }

    void addAll(ProgramFiles other) {
        shown.addAll(other.shown);
        folders.addAll(other.folders);
        links.putAll(other.links);
        searchPath.addAll(other.searchPath);
        variables.putAll(other.variables);
    }

    /**
     * Adds a file or folder, and every link and folder by which this path leads to it.
     *
     * @return the places that the path's last name leads through; the last is the real one
     */
    List<Path> show(Path path) throws IOException {
        List<Path> places = new ArrayList<>();
        Deque<Path> names = new ArrayDeque<>();
        path.forEach(names::add);
        Path current = Path.of("/");
        for (int followed = 0; !names.isEmpty(); ) {
            Path next = current.resolve(names.pop()).normalize();
            if (!Files.isSymbolicLink(next)) {
                current = next;
                if (!names.isEmpty() && next.getNameCount() > 0) {
                    folders.add(next);
                }
                continue;
            }
            if (++followed > MOST_LINKS) {
                throw new FileSystemLoopException(path.toString());
            }
            if (isInWritableFolder(next)) {
                throw new ProgramSearch.UnusableProgram(
                        "leads through the link " + next + ", which a trial could replace");
            }
            if (names.isEmpty()) {
                places.add(next);
            }
            Path target = Files.readSymbolicLink(next);
            links.put(next, target);
            for (int index = target.getNameCount() - 1; index >= 0; index--) {
                names.push(target.getName(index));
            }
            current = target.isAbsolute() ? Path.of("/") : current;
        }
        shown.add(current.toRealPath());
        places.add(current);
        return places;
    }

    private boolean isSeparate(Path path) {
        return !isSystem(path)
                && Stream.iterate(path.getParent(), above -> above != null, Path::getParent)
                        .noneMatch(shown::contains);
    }
}
