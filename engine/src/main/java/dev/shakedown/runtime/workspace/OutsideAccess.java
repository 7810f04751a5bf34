package dev.shakedown.runtime.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.shakedown.spi.MachineSession;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Notices that a command went for something outside /data, from the errors that it met. This decides only the answer
 * that a request gets: it is the sandbox that stops the attempt, noticed or not.
 *
 * @param task a path in /tmp is the model's own scratch, unless the task names it
 * @param temporary the host's path of /tmp
 */
record OutsideAccess(DataFolder data, String task, Path temporary) {
    private static final Path TMP = Path.of("/tmp");
    private static final Pattern PATH = Pattern.compile(
            "(?<![^\\s'\"`\u2018\u201c(\\[=<>])(/|\\.\\./)[^\\s'\"`\u2019\u201d:;,|&<>()\\[\\]\\p{Cc}]*+");

    /** Leaves off the punctuation that follows a path. */
    private static final Pattern TO_LAST_LETTER = Pattern.compile("(?s).*[\\p{L}\\p{M}\\p{N}_]");

    private static final Pattern DENIED = Pattern.compile(
            "(?i)no such file|directory nonexistent|permission denied|not permitted|read-only file|cannot open|unable to open|no files found");
    private static final Pattern READ_ONLY = Pattern.compile("(?i)read-only file system");
    private static final Pattern CHANGES_FOLDER = Pattern.compile("\\b(cd|pushd|chdir|-C)\\b");
    private static final int LONGEST_LINE = 2_000;

    /** The sandbox's own programs and devices. */
    private static final List<String> TOOLS =
            List.of("/usr", "/bin", "/sbin", "/lib", "/lib64", "/dev", "/run/script", InstalledPrograms.INSIDE);

    /** Programs look these up by themselves. */
    private static final List<String> PROBED = List.of("/proc", "/sys", "/etc/os-release");

    /** What the command did wrong, if anything shows. */
    Optional<String> in(String command, MachineSession.Output output) {
        Stream<String> refused = denials(output.stderr())
                .flatMap(OutsideAccess::paths)
                .filter(path -> isNamed(path, command) || !isUnder(Path.of(path), PROBED));
        // Standard output may be a log's text, so there only the command's own words count.
        Stream<String> echoed =
                denials(output.stdout()).flatMap(OutsideAccess::paths).filter(command::contains);
        return Stream.concat(refused, echoed)
                .filter(path ->
                        path.startsWith("/") || !CHANGES_FOLDER.matcher(command).find())
                .filter(this::isOutside)
                .findFirst()
                .or(() -> paths(task).filter(this::wasMadeInScratch).findFirst())
                .map(OutsideAccess::describe)
                .or(() -> denials(output.stderr())
                        .filter(line -> READ_ONLY.matcher(line).find() && !line.contains(InstalledPrograms.INSIDE))
                        .findFirst()
                        .map(line -> "a command tried to write outside /data"));
    }

    /** Whether a model may not name the path. */
    boolean isOutside(String name) {
        Path path = DataFolder.INSIDE.resolve(name).normalize();
        if (path.startsWith(TMP)) {
            return !name.startsWith("/tmp") || (!path.equals(TMP) && task.contains(name));
        }
        return !isUnder(path, TOOLS) && data.leadsOut(name);
    }

    static String describe(String path) {
        return path + " is outside /data";
    }

    private boolean isNamed(String path, String command) {
        return command.contains(path) || task.contains(path);
    }

    /** Only its first name is looked up, since a link there could lead anywhere on the host. */
    private boolean wasMadeInScratch(String name) {
        Path path = DataFolder.INSIDE.resolve(name).normalize();
        return path.startsWith(TMP)
                && path.getNameCount() > 1
                && Files.exists(temporary.resolve(path.getName(1)), NOFOLLOW_LINKS);
    }

    private static Stream<String> denials(String text) {
        return text.lines()
                .filter(line ->
                        line.length() < LONGEST_LINE && DENIED.matcher(line).find());
    }

    private static Stream<String> paths(String text) {
        return PATH.matcher(text)
                .results()
                .map(found -> TO_LAST_LETTER.matcher(found.group()))
                .filter(Matcher::lookingAt)
                .map(MatchResult::group);
    }

    private static boolean isUnder(Path path, List<String> folders) {
        return folders.stream().anyMatch(path::startsWith);
    }
}
