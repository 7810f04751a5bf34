package dev.shakedown.engine.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.reply.FencedBlock;
import dev.shakedown.engine.solver.SolutionScript;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Solution;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.ScriptedTurns;
import dev.shakedown.util.input.TextFiles;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads a task's known answers, and writes each as the replies of a model. */
final class SolutionReader {
    private static final String REPLY = "reply.md";
    private static final String REPLIES = "replies.yaml";

    private final Function<FileTree, Optional<String>> format;
    private final LiteralFiles literal;
    private final UnaryOperator<FileTree> escapeForReply;
    private final @Nullable Set<String> scriptVariables;
    private final List<FileTree> trees = new ArrayList<>();

    /**
     * @param format the solver's own way of writing files in a reply, if it has one
     * @param escapeForReply gives files as a reply must hold them, since a reply is filled as a whole
     * @param scriptVariables the task's variables; null if the model has no shell to run a {@code solve.sh} with
     */
    SolutionReader(
            Function<FileTree, Optional<String>> format,
            LiteralFiles literal,
            UnaryOperator<FileTree> escapeForReply,
            @Nullable Set<String> scriptVariables) {
        this.format = format;
        this.literal = literal;
        this.escapeForReply = escapeForReply;
        this.scriptVariables = scriptVariables;
    }

    /** The files of each solution that was read so far. */
    List<FileTree> files() {
        return trees;
    }

    @Nullable
    Solution reference(SnapshotFolder task, InputNode inline) {
        SnapshotFolder folder = task.under(SuiteLayout.SOLUTION);
        if (folder.files().isEmpty()) {
            return inline.isPresent() ? ofReply(SuiteLayout.SOLUTION, ScriptedTurns.replyText(inline)) : null;
        }
        if (inline.isPresent()) {
            inline.problem("the solution is given both here and in " + SuiteLayout.SOLUTION + "/");
        }
        return read(SuiteLayout.SOLUTION, folder);
    }

    /**
     * @param kind {@code right} or {@code wrong}, which is both the key and the folder
     * @param inline texts in a list, which are numbered from 1, or by name
     */
    List<Solution> others(String kind, SnapshotFolder task, InputNode inline) {
        Map<String, Solution> found = new LinkedHashMap<>();
        if (inline.isMapping()) {
            inline.entries()
                    .forEach((name, node) -> found.put(name, ofReply(name, ScriptedTurns.replyText(node.required()))));
        } else {
            for (String text : inline.texts()) {
                String name = String.valueOf(found.size() + 1);
                found.put(name, ofReply(name, text));
            }
        }
        SnapshotFolder folder = task.under(kind);
        for (String name : folder.children()) {
            if (folder.has(name)) {
                folder.problem(
                        name, 0, "each " + kind + " solution needs its own folder, as in " + kind + "/NAME/" + name);
            } else if (found.put(name, read(name, folder.under(name))) != null) {
                inline.problem("the " + kind + " solution '" + name + "' is given both here and in " + kind + "/");
            }
        }
        return List.copyOf(found.values());
    }

    private static Solution ofReply(String name, String text) {
        return new Solution(name, FileTree.EMPTY, List.of(Message.assistant(text)));
    }

    private Solution read(String name, SnapshotFolder folder) {
        SortedMap<String, FileTree.Entry> entries =
                new TreeMap<>(folder.forTrial().entries());
        entries.keySet().removeAll(Set.of(REPLY, REPLIES));
        FileTree files = literal.mark(new FileTree(entries));
        trees.add(files);
        if (scriptVariables != null && folder.has(SolutionScript.NAME) && !folder.has(REPLY) && !folder.has(REPLIES)) {
            // As an editor on Windows saves it, no shell could run it.
            byte[] script = folder.text(SolutionScript.NAME).orElse("").getBytes(UTF_8);
            entries.put(SolutionScript.NAME, new FileTree.Entry(script, 0644, Instant.EPOCH));
            FileTree given = escapeForReply.apply(literal.mark(new FileTree(entries)));
            Set<String> variables = scriptVariables;
            return new Solution(
                    name,
                    FileTree.EMPTY,
                    new Solution.Source(given, tree -> SolutionScript.replies(tree, variables), true));
        }
        FileTree replyFiles = escapeForReply.apply(files);
        if (folder.has(REPLY) && folder.has(REPLIES)) {
            folder.problem("", 0, "has both " + REPLY + " and " + REPLIES + "; keep one");
        }
        return folder.yaml(REPLIES)
                .map(ScriptedTurns::read)
                .or(() -> folder.text(REPLY).map(text -> List.of(Message.assistant(text))))
                .map(replies -> new Solution(name, files, replies))
                .orElseGet(() -> new Solution(name, files, new Solution.Source(replyFiles, this::replyWith, false)));
    }

    private List<Message> replyWith(FileTree files) {
        return List.of(Message.assistant(format.apply(files).orElseGet(() -> render(files))));
    }

    /** A file that is not text cannot go in a reply, and is left out. */
    private static String render(FileTree files) {
        StringJoiner reply = new StringJoiner("\n\n");
        files.entries()
                .forEach((path, file) -> TextFiles.decode(path, file.content(), new InputProblems())
                        .ifPresent(text -> reply.add("File: " + path + "\n" + FencedBlock.write("", text))));
        return reply.toString();
    }
}
