package dev.shakedown.benchmarks.repo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.FileTree;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Applies a commit by FirstMate's rules, to a copy in memory. */
final class CommitApplier {
    private static final int LONGEST_NAME = 255;
    private static final int LONGEST_PATH = 1_000;
    private static final int LONGEST_QUOTE = 300;

    /** A snippet that is this near to its file's length is taken for a careless copy of the whole file. */
    private static final int NEARLY_WHOLE = 2;

    /** Git's own folder, under every name that {@code git apply} refuses. */
    private static final Pattern GIT = Pattern.compile("(?i)(\\.git|git~1)[. ]*(:.*)?");

    private static final Pattern NOT_IN_A_PATH = Pattern.compile("[\\p{Cc}\\p{Cs}\\\\]");
    private static final Pattern NOT_IN_TEXT = Pattern.compile("[\\x00\\p{Cs}]");

    private CommitApplier() {}

    static FileTree apply(SnippetCommit commit, FileTree base) throws UnusableCommit {
        FileTree files = base;
        for (SnippetCommit.File file : commit.files()) {
            String path = usable(file.path());
            files = switch (file.mode()) {
                case CREATE -> add(files, path, FileTree.Entry.of(requireText(whole(file, path), path)));
                case CHANGE, OVERWRITE -> put(files, path, edit(file, path, files));
                case DELETE -> remove(files, path, "deleted");
                case RENAME -> rename(file, path, files);
            };
        }
        return files;
    }

    private static String usable(String written) throws UnusableCommit {
        return within(written)
                .orElseThrow(() -> new UnusableCommit(quote(written) + " is not a usable path within the repository"));
    }

    /** A path from the repository's top. Empty if it could lead out or into git's folder, or no file can have it. */
    static Optional<String> within(String written) {
        List<String> names = Arrays.stream(written.split("/", -1))
                .filter(name -> !name.isEmpty() && !name.equals("."))
                .toList();
        boolean usable = !names.isEmpty()
                && written.length() <= LONGEST_PATH
                && !NOT_IN_A_PATH.matcher(written).find()
                && names.stream()
                        .noneMatch(name -> name.equals("..")
                                || GIT.matcher(name).matches()
                                || name.getBytes(UTF_8).length > LONGEST_NAME);
        return usable ? Optional.of(String.join("/", names)) : Optional.empty();
    }

    private static FileTree rename(SnippetCommit.File file, String path, FileTree files) throws UnusableCommit {
        FileTree rest = remove(files, path, "renamed");
        FileTree.Entry moved = file.snippets().isEmpty() ? files.get(path).orElseThrow() : edit(file, path, files);
        return add(rest, usable(String.valueOf(file.newPath())), moved);
    }

    private static FileTree remove(FileTree files, String path, String verb) throws UnusableCommit {
        TreeMap<String, FileTree.Entry> rest = new TreeMap<>(files.entries());
        if (rest.remove(path) == null) {
            throw new UnusableCommit("/" + path + " cannot be " + verb + ", because "
                    + (RepositoryListing.exists(files, path)
                            ? "it is a folder; name each of its files"
                            : "there is no such file"));
        }
        return new FileTree(rest);
    }

    private static FileTree put(FileTree files, String path, FileTree.Entry file) {
        return files.with(new FileTree(new TreeMap<>(Map.of(path, file))));
    }

    private static FileTree add(FileTree files, String path, FileTree.Entry file) throws UnusableCommit {
        if (RepositoryListing.exists(files, path)) {
            throw new UnusableCommit("/" + path + " cannot be created, because it exists");
        }
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            if (files.get(path.substring(0, slash)).isPresent()) {
                throw new UnusableCommit(
                        "/" + path + " cannot be created, because /" + path.substring(0, slash) + " is a file");
            }
        }
        return put(files, path, file);
    }

    private static FileTree.Entry edit(SnippetCommit.File file, String path, FileTree files) throws UnusableCommit {
        FileTree.Entry before = files.get(path)
                .orElseThrow(
                        () -> new UnusableCommit("/" + path + " cannot be changed, because there is no such file"));
        String old = RepositoryListing.text(before)
                .orElseThrow(() -> new UnusableCommit("/" + path + " cannot be changed, because it is not UTF-8 text"));
        String text = requireText(
                file.mode() == SnippetCommit.Mode.OVERWRITE ? whole(file, path) : replace(file, path, old), path);
        if (text.equals(old)) {
            return before;
        }
        String stored = before.text().contains("\r\n") ? text.replaceAll("\r?\n", "\r\n") : text;
        return new FileTree.Entry(stored.getBytes(UTF_8), before.mode(), before.modified());
    }

    private static String replace(SnippetCommit.File file, String path, String old) throws UnusableCommit {
        String text = old;
        for (SnippetCommit.Snippet snippet : file.snippets()) {
            int at = LinearTextSearch.first(snippet.original(), text);
            if (at >= 0) {
                text = text.substring(0, at)
                        + snippet.changed()
                        + text.substring(at + snippet.original().length());
            } else if (Math.abs(snippet.original().length() - text.length()) <= NEARLY_WHOLE) {
                text = snippet.changed();
            } else {
                throw new UnusableCommit("/" + path + " does not hold the snippet " + quote(snippet.original()));
            }
        }
        return text;
    }

    private static String whole(SnippetCommit.File file, String path) throws UnusableCommit {
        if (file.snippets().isEmpty()) {
            throw new UnusableCommit("/" + path + " is given no content");
        }
        return file.snippets().getFirst().changed();
    }

    private static String requireText(String content, String path) throws UnusableCommit {
        if (NOT_IN_TEXT.matcher(content).find()) {
            throw new UnusableCommit("/" + path + " would not be text");
        }
        return content;
    }

    private static String quote(String text) {
        return Json.write(Texts.abridge(text, LONGEST_QUOTE));
    }
}
