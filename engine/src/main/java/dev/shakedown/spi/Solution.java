package dev.shakedown.spi;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A known answer to a task, right or wrong. Both of its forms may hold placeholders.
 *
 * @param files what it writes
 * @param replies what a model would say to give it, turn by turn
 * @param source null if the replies were written down as they are
 */
public record Solution(
        String name,
        FileTree files,
        List<Message> replies,
        @Nullable Source source) {
    /**
     * The files that a solution's replies were made from.
     *
     * @param replies makes the replies for these files, or for an edited copy
     * @param script whether the files are run, and not handed in
     */
    public record Source(FileTree files, Function<FileTree, List<Message>> replies, boolean script) {}

    public Solution(String name, FileTree files, List<Message> replies) {
        this(name, files, replies, null);
    }

    public Solution(String name, FileTree files, Source source) {
        this(name, files, source.replies().apply(source.files()), source);
    }
}
