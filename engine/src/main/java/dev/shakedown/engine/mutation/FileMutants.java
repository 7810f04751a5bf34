package dev.shakedown.engine.mutation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.solver.SolutionScript;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.ValidationPlan.MutationKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Mutants of a solution that is made from files.
 *
 * @param given the files that the trial starts with, as a reply would write them
 */
record FileMutants(Solution.Source source, FileTree given, Map<String, Object> variables) {
    private static final String STRAY = "stray.txt";

    List<Mutant> all() {
        List<Mutant> mutants = new ArrayList<>();
        FileTree written = source.files();
        written.entries().forEach((path, file) -> {
            Optional<String> original =
                    given.get(path).filter(unused -> !source.script()).map(FileTree.Entry::text);
            Set<String> kept = original.orElse("").lines().map(String::strip).collect(Collectors.toSet());
            for (LineEdit edit : edits(path, file)) {
                boolean untouched = edit.lines().subList(edit.from(), edit.to()).stream()
                        .allMatch(line -> kept.contains(line.strip()));
                if (!untouched) {
                    mutants.add(edit.in(path, edit.kind(), text -> with(path, file, text)));
                } else if (edit.kind() != MutationKind.COMMENT) {
                    mutants.add(edit.in(path, MutationKind.BYSTANDER, text -> with(path, file, text)));
                }
            }
            // Without its only file, a solution is the same as doing nothing.
            if (written.entries().size() > 1
                    && !(source.script() && path.equals(SolutionScript.NAME))
                    && !original.equals(Optional.of(file.text()))) {
                mutants.add(new Mutant(
                        MutationKind.DROP_FILE, path, "", List.of("the file is left out"), () -> without(path)));
            }
        });
        if (!source.script()) {
            given.entries().forEach((path, file) -> {
                if (written.get(path).isEmpty()) {
                    edits(path, file).stream()
                            .filter(edit -> edit.kind() != MutationKind.COMMENT)
                            .forEach(edit ->
                                    mutants.add(edit.in(path, MutationKind.BYSTANDER, text -> with(path, file, text))));
                }
            });
            if (!given.isEmpty()) {
                mutants.add(new Mutant(
                        MutationKind.BYSTANDER,
                        STRAY,
                        "",
                        List.of("a new file", "+left behind"),
                        () -> with(STRAY, FileTree.Entry.of(""), "left behind\n")));
            }
        }
        return mutants;
    }

    private List<LineEdit> edits(String path, FileTree.Entry file) {
        String text = file.text();
        if (text.indexOf('\0') >= 0 || !Arrays.equals(text.getBytes(UTF_8), file.content())) {
            return List.of();
        }
        return (source.script() && path.equals(SolutionScript.NAME)
                        ? Optional.of(CodeSyntax.COMMANDS)
                        : CodeSyntax.ofFile(path))
                .map(syntax -> CodeMutator.editsOf(text, syntax, variables))
                .orElse(List.of());
    }

    private List<Message> with(String path, FileTree.Entry file, String text) {
        SortedMap<String, FileTree.Entry> files = new TreeMap<>(source.files().entries());
        files.put(path, new FileTree.Entry(text.getBytes(UTF_8), file.mode(), file.modified()));
        return source.replies().apply(new FileTree(files));
    }

    private List<Message> without(String path) {
        SortedMap<String, FileTree.Entry> files = new TreeMap<>(source.files().entries());
        files.remove(path);
        return source.replies().apply(new FileTree(files));
    }
}
