package dev.shakedown.spi;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Somebody's program that does one trial's work in place of a conversation with the model. Used from the trial's own
 * thread. Each method starts the program afresh, and hands in a failure of the contestant's own without throwing it.
 */
public interface Agent {
    /**
     * @param calls to the model
     * @param time without queueing
     * @param tokens input and output together, over all calls
     */
    record Limits(int calls, Duration time, long tokens) {}

    /**
     * Files to edit, in a sandbox of their own.
     *
     * @param tools those in {@link #PROGRAMS} are on the PATH
     * @param collected whether a path belongs to the work, and not to what tools leave behind
     */
    record Folder(FileTree files, List<HostMount> tools, Map<String, String> variables, Predicate<String> collected) {
        public static final String PROGRAMS = "/opt/tools";
        public static final Folder EMPTY = new Folder(FileTree.EMPTY, List.of(), Map.of(), path -> false);

        /** With the other's tools and variables too, and without what they leave behind. */
        public Folder with(Folder other) {
            Map<String, String> all = new HashMap<>(variables);
            all.putAll(other.variables);
            return new Folder(
                    files,
                    Stream.concat(tools.stream(), other.tools.stream()).toList(),
                    all,
                    collected.and(other.collected));
        }
    }

    /**
     * @param written the text files that are new or differ, by path
     * @param calls how many it made to the model
     */
    record Edits(Submission submission, Map<String, String> written, List<String> deleted, int calls) {}

    /** What a guest must show for the program to run in it. */
    List<HostMount> mounts() throws InterruptedException;

    /**
     * Works where the session's shell is, or else from an empty sandbox with the session's tools.
     *
     * @param outputLimit the characters that it is shown of the result of one of the trial's tools
     */
    Submission workIn(Session session, String prompt, Limits limits, int outputLimit) throws InterruptedException;

    Edits edit(Folder folder, String prompt, Limits limits) throws InterruptedException;
}
