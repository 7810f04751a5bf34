package dev.shakedown.runtime.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.programs.ProgramSearch.UnusableProgram;
import dev.shakedown.util.HostCommand;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Adds one program with its interpreter, its libraries and its own folders of code. It never adds the folder that the
 * program lies in, nor a folder of settings: users keep keys in both.
 */
record ProgramDependencies(ProgramSearch search, ProgramFiles files) {
    private static final int DEEPEST = 5;
    private static final Pattern INTERPRETER = Pattern.compile("#![ \\t]*(/\\S+)(.*)");

    /** How a wrapper hands over to the real program, and how pip names an interpreter whose path is long. */
    private static final Pattern HANDOVER =
            Pattern.compile("(?m)^\\s*(?:''')?exec'? +(?:\"(/[^\"$]+)\"|'(/[^']+)'|(/[^\\s$]+))");

    private static final Pattern LIBRARY = Pattern.compile("(?m)^\\t(?:\\S+ => )?(/.*) \\(0x");
    private static final Pattern MISSING_LIBRARY = Pattern.compile("(?m)^\\t(\\S+) => not found");

    /** A file that marks a folder as a JDK or as Go, and the parts of such a folder that hold code. */
    private static final Map<String, List<String>> INSTALLATIONS = Map.of(
            "lib/modules", List.of("lib", "conf", "release"),
            "pkg/tool", List.of("pkg", "src", "lib", "go.env", "VERSION"));

    void add(Path program, int depth) throws IOException, InterruptedException {
        if (depth > DEEPEST) {
            throw new UnusableProgram("leads from one script to another without end");
        }
        List<Path> places = files.show(program);
        Path real = places.getLast();
        if (real.endsWith("snap") && !program.endsWith("snap")) {
            throw new UnusableProgram("is a snap, which cannot start in the sandbox");
        }
        requireOpen(real);
        for (Path place : places) {
            if (Files.isRegularFile(prefix(place).resolve("pyvenv.cfg"))) {
                showParts(prefix(place), List.of("pyvenv.cfg", "lib", "lib64"));
            }
        }
        String start = start(real);
        boolean selfContained = start.startsWith("\u007fELF")
                ? files.isSystem(real) || !addLibraries(List.of(real), true)
                : !addInterpreter(real, start, depth);
        if (!selfContained && Files.isDirectory(prefix(real).resolve("conda-meta"))) {
            showParts(prefix(real), List.of("lib", "libexec", "share"));
        }
        for (Map.Entry<String, List<String>> kind : INSTALLATIONS.entrySet()) {
            if (Files.exists(prefix(real).resolve(kind.getKey()))) {
                showParts(prefix(real), kind.getValue());
            }
        }
        showNamedFolders(real, real);
        showPackage(real);
    }

    /** @return whether it is a script with an interpreter */
    private boolean addInterpreter(Path script, String start, int depth) throws IOException, InterruptedException {
        Matcher line = INTERPRETER.matcher(start);
        if (!line.lookingAt()) {
            return false;
        }
        Path interpreter = Path.of(line.group(1));
        if (!Files.isExecutable(interpreter)) {
            throw new UnusableProgram("needs " + interpreter + ", which is missing");
        }
        Optional<String> named = Stream.of(line.group(2).strip().split("\\s+", -1))
                .filter(word -> word.matches("[\\w/][\\w/.+-]*"))
                .findFirst();
        if (interpreter.endsWith("env") && named.isPresent()) {
            interpreter = Path.of(named.get());
        }
        if (interpreter.isAbsolute()) {
            add(interpreter, depth + 1);
        } else {
            Optional<String> obstacle = search.add(interpreter.toString(), files, depth + 1);
            if (obstacle.isPresent()) {
                throw new UnusableProgram("needs " + interpreter + ", " + obstacle.get());
            }
        }
        // Where pip and its like install a script's modules.
        showNamedFolders(script, interpreter);
        for (Matcher handover = HANDOVER.matcher(start); !files.isSystem(script) && handover.find(); ) {
            Path next = Path.of(handover.group(handover.group(1) != null ? 1 : handover.group(2) != null ? 2 : 3));
            if (Files.isRegularFile(next) && Files.isExecutable(next)) {
                add(next, depth + 1);
            }
        }
        return true;
    }

    /** @return whether any of the libraries is not the system's */
    private boolean addLibraries(List<Path> binaries, boolean required) throws IOException, InterruptedException {
        List<String> line = new ArrayList<>(List.of("/usr/bin/ldd"));
        binaries.forEach(binary -> line.add(binary.toString()));
        String ownPath = search.host().variable("LD_LIBRARY_PATH").orElse("");
        String listing = HostCommand.of(line)
                .with(Map.of("LD_LIBRARY_PATH", ownPath))
                .run(Duration.ofMinutes(1))
                .text();
        Matcher missing = MISSING_LIBRARY.matcher(listing);
        if (required && missing.find()) {
            throw new UnusableProgram("needs the library " + missing.group(1) + ", which is missing");
        }
        boolean any = false;
        for (Matcher library = LIBRARY.matcher(listing); library.find(); ) {
            Path path = Path.of(library.group(1));
            if (!files.isSystem(files.show(path).getLast())) {
                any = true;
                if (Stream.of(ownPath.split(":", -1)).map(Path::of).anyMatch(path.resolveSibling("")::equals)) {
                    files.set("LD_LIBRARY_PATH", ownPath);
                }
            }
        }
        if (any) {
            // By this the loader finds the libraries of /usr/local.
            showParts(Path.of("/etc"), List.of("ld.so.cache"));
        }
        return any;
    }

    /** Folders such as {@code lib/python3.12} and {@code libexec/git-core}, beside the {@code bin} that holds a file. */
    private void showNamedFolders(Path file, Path namesake) throws IOException, InterruptedException {
        Path prefix = prefix(file);
        String stem = String.valueOf(namesake.getFileName()).replaceFirst("[\\d.]+$", "");
        Pattern name = Pattern.compile(Pattern.quote(stem) + "(?:-core|js|_modules|-?\\d[\\d.]*t?)?");
        Path home = search.host().userHome();
        // There a program keeps its user's data, such as tokens.
        boolean personal = prefix.equals(real(home))
                || prefix.endsWith(".local")
                || search.host()
                        .variable("XDG_DATA_HOME")
                        .filter(data -> real(Path.of(data)).equals(real(prefix.resolve("share"))))
                        .isPresent();
        for (String part : personal ? List.of("lib", "libexec") : List.of("lib", "lib64", "libexec", "share")) {
            Path parent = prefix.resolve(part);
            for (Path folder : files.isSystem(parent) ? List.<Path>of() : list(parent, name)) {
                if (Files.isDirectory(folder) && !files.isSystem(folder)) {
                    showParts(parent, List.of(String.valueOf(folder.getFileName())));
                    List<Path> modules = list(folder.resolve("lib-dynload"), Pattern.compile(".*\\.so"));
                    if (!modules.isEmpty()) {
                        addLibraries(modules, false);
                    }
                    if (personal && stem.equals("python")) {
                        files.set("PYTHONUSERBASE", prefix.toString());
                    }
                }
            }
        }
    }

    /** The package that holds a script, where that is known from its path. */
    private void showPackage(Path real) throws IOException {
        for (int count = 1; count < real.getNameCount(); count++) {
            Path folder = Path.of("/").resolve(real.subpath(0, count));
            if (folder.endsWith("node_modules") || (count == 3 && folder.startsWith("/usr/share"))) {
                files.show(folder);
                return;
            }
        }
    }

    private void showParts(Path prefix, List<String> parts) throws IOException {
        for (String part : parts) {
            if (Files.exists(prefix.resolve(part))) {
                requireOpen(files.show(prefix.resolve(part)).getLast());
            }
        }
    }

    /** Under root, a sandbox runs as a user who owns nothing. */
    private void requireOpen(Path real) throws IOException {
        Set<PosixFilePermission> mode = Files.getPosixFilePermissions(real);
        if (search.host().isRoot()
                && !files.isSystem(real)
                && (!mode.contains(PosixFilePermission.OTHERS_READ)
                        || (mode.contains(PosixFilePermission.OWNER_EXECUTE)
                                && !mode.contains(PosixFilePermission.OTHERS_EXECUTE)))) {
            throw new UnusableProgram("is closed to the sandbox's user; run: chmod -R o+rX " + real);
        }
    }

    /** The folder above a file's {@code bin}. For a file that lies elsewhere, a path that holds nothing. */
    private static Path prefix(Path file) {
        Path folder = file.resolveSibling("");
        return folder.endsWith("bin") || folder.endsWith("sbin") ? folder.resolveSibling("") : file;
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            return path;
        }
    }

    private static String start(Path file) throws IOException {
        try (InputStream content = Files.newInputStream(file)) {
            return new String(content.readNBytes(4096), UTF_8).replace('\0', '\n');
        }
    }

    private static List<Path> list(Path folder, Pattern name) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry ->
                            name.matcher(String.valueOf(entry.getFileName())).matches())
                    .toList();
        }
    }
}
