package dev.shakedown.runtime.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides how each change reaches the data folder, and turns down those that would harm what others write. */
final class CommitPlan {
    private final FolderChanges changes;
    private final List<Step> steps = new ArrayList<>();
    private final List<Path> conflicts = new ArrayList<>();
    private final Map<Object, Path> edited = new HashMap<>();

    /** In the order in which they are done. An append is last, since it cannot be undone once another follows it. */
    enum Action {
        MAKE_FOLDER,
        /** Renames a draft into place: a new file, or a link. */
        PLACE,
        REWRITE,
        REMOVE,
        APPEND
    }

    /** @param from for an append, where the new bytes start in the layer's file */
    record Step(Action action, Path path, long from) {}

    private CommitPlan(FolderChanges changes) {
        this.changes = changes;
    }

    /**
     * @throws CommitConflict if a change rests on a state that is gone
     * @throws UnsafeChange if a change would harm another program
     */
    static List<Step> of(FolderChanges changes) throws IOException {
        CommitPlan plan = new CommitPlan(changes);
        plan.requireSameFolders();
        for (Map.Entry<Path, FileStamp> entry : changes.written().entrySet()) {
            plan.write(entry.getKey(), entry.getValue());
        }
        for (Path path : changes.removed()) {
            plan.add(Action.REMOVE, path);
        }
        if (plan.conflicts.stream().anyMatch(plan::lacksSnapshot)) {
            throw new CommitConflict(plan.conflicts, true);
        }
        plan.refuseFilesInUse();
        if (!plan.conflicts.isEmpty()) {
            throw new CommitConflict(plan.conflicts, false);
        }
        return plan.steps.stream().sorted(Comparator.comparing(Step::action)).toList();
    }

    /** A folder that has become a link would lead the commit elsewhere, even out of the data folder. */
    private void requireSameFolders() throws CommitConflict {
        List<Path> gone = Stream.concat(changes.written().keySet().stream(), changes.removed().stream())
                .flatMap(path -> IntStream.range(1, path.getNameCount()).mapToObj(depth -> path.subpath(0, depth)))
                .distinct()
                .filter(folder -> changes.before().containsKey(folder)
                        && !changes.removed().contains(folder)
                        && !Files.isDirectory(live(folder), NOFOLLOW_LINKS))
                .toList();
        if (!gone.isEmpty()) {
            throw new CommitConflict(gone, false);
        }
    }

    private void write(Path path, FileStamp wanted) throws IOException {
        FileStamp old = changes.before().get(path);
        if (wanted.kind() == FileStamp.Kind.FOLDER) {
            if (!Files.isDirectory(live(path), NOFOLLOW_LINKS)) {
                add(Action.MAKE_FOLDER, path);
            }
        } else if (wanted.kind() == FileStamp.Kind.LINK || old == null) {
            add(Action.PLACE, path);
        } else if (!Files.isRegularFile(live(path), NOFOLLOW_LINKS)) {
            conflicts.add(path);
        } else if (isFirstName(path)) {
            Path original = changes.snapshots().getOrDefault(path, live(path));
            if (wanted.mode() == old.mode() && isAppend(path, original)) {
                steps.add(
                        new Step(Action.APPEND, path, original.equals(live(path)) ? old.size() : Files.size(original)));
            } else {
                add(Action.REWRITE, path);
            }
        }
    }

    /** A file with several hard links is written once. */
    private boolean isFirstName(Path path) throws IOException {
        Path first = edited.putIfAbsent(OpenFiles.identity(live(path)), path);
        if (first != null
                && Files.mismatch(
                                changes.layer().resolve(first), changes.layer().resolve(path))
                        >= 0) {
            throw new UnsafeChange(
                    path, "and " + DataFolder.show(first) + " are one file, and the task gave them different contents");
        }
        return first == null;
    }

    /**
     * Whole lines may follow those that others have added meanwhile, unless the task read the file: then they may rest on
     * what it held, as a next number does. To an empty file, they may be meant as all of it.
     */
    private boolean isAppend(Path path, Path original) throws IOException {
        Path ours = changes.layer().resolve(path);
        if (Files.size(ours) <= Files.size(original) || !FileBytes.startsWith(ours, original)) {
            return false;
        }
        return isUntouched(path)
                || (changes.blind().contains(path)
                        && FileBytes.endsWithLine(original)
                        && FileBytes.endsWithLine(ours)
                        && FileBytes.startsWith(live(path), original));
    }

    private void add(Action action, Path path) throws IOException {
        steps.add(new Step(action, path, 0));
        if (!isUntouched(path)) {
            conflicts.add(path);
        }
    }

    private boolean isUntouched(Path path) throws IOException {
        return Objects.equals(
                FileStamp.of(live(path)).orElse(null), changes.before().get(path));
    }

    private boolean lacksSnapshot(Path path) {
        FileStamp old = changes.before().get(SqliteFiles.databaseOf(path));
        return old == null || old.size() == 0 || !changes.snapshots().containsKey(SqliteFiles.databaseOf(path));
    }

    /** A database's log is in use whenever the database is. */
    private void refuseFilesInUse() throws IOException {
        Map<Path, List<OpenFiles.Writer>> writers = OpenFiles.writers(
                steps.stream().flatMap(CommitPlan::concerned).map(this::live).toList());
        for (Step step : steps) {
            for (Path path : concerned(step).toList()) {
                for (OpenFiles.Writer writer : writers.getOrDefault(live(path), List.of())) {
                    if (step.action() != Action.APPEND || !writer.appendsOnly()) {
                        throw new UnsafeChange(
                                path,
                                "is in use by process " + writer.process()
                                        + ", so a change could destroy what that program writes; stop it first, or write to another file");
                    }
                }
            }
        }
    }

    private static Stream<Path> concerned(Step step) {
        return Stream.of(SqliteFiles.databaseOf(step.path()), step.path()).distinct();
    }

    private Path live(Path path) {
        return changes.data().resolve(path);
    }
}
