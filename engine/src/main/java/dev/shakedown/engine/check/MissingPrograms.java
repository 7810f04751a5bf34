package dev.shakedown.engine.check;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells a check that calls a program which the system lacks from a model's work that does. The shell's error message is not
 * enough, since a model's script can cause or print the same: the check itself must call the program.
 */
final class MissingPrograms {
    /** What a shell exits with when it finds no such program. */
    static final int EXIT_CODE = 127;

    private static final Pattern NOT_FOUND_MESSAGE =
            Pattern.compile("(?m): (?:line )?\\d+: (?:(\\w[\\w.+-]*): (?:command )?not found"
                    + "|(/(?:usr|opt|s?bin)/[\\w./+-]+): (?:not found|No such file or directory))$");

    /** Programs that run the one that they are given. */
    private static final String LAUNCHER = "(?:env|nice|nohup|timeout|xargs)";

    private static final Pattern LAUNCHER_NOT_FOUND_MESSAGE = Pattern.compile(
            "(?m)^" + LAUNCHER + ": (?:failed to run command )?['‘]?(\\w[\\w.+-]*)['’]?: No such file or directory$");

    /** Here-documents, quoted text without a substitution, arithmetic, comments and the patterns of a case. */
    private static final Pattern NOT_CODE = Pattern.compile(
            "(?ms)<<-?\\s*['\"]?(\\w+)['\"]?.*?^\\s*\\1$|'[^']*+'|\"(?:[^\"\\\\$]|\\\\.|\\$(?!\\())*+\"|\\(\\(.*?\\)\\)"
                    + "|(?<!\\S)#[^\\n]*|(?:(?<=;;)|(?<=\\sin\\s))\\s*[\\w|*?.-]+\\)");

    private static final String BEFORE_COMMAND =
            "(?m)(?:^|[;&|`]|(?<!=)\\()(?:\\s*+(?:[!{]|if|then|elif|else|while|until|do|time|\\w+=\\S*)\\s)*\\s*";

    /** The command that gives the script its exit code, where its error message would be thrown away. */
    private static final Pattern SILENCED_END =
            Pattern.compile(BEFORE_COMMAND + "(\\w[\\w.+-]*) [^;|\\n]*?[2&]>[^;|\\n]*+\\s*\\z");

    /** A lookup that the check does not go on without. */
    private static final Pattern REQUIRED_LOOKUP = Pattern.compile(
            "(?:command -v|which|type|hash) +(\\w[\\w.+-]*)(?: *[12&]?>&?[ \\t]*[\\w/]+)* *\\|\\| *(?:\\{[^}]*?)?exit +[1-9]");

    /** The text of a shell that the check starts, which is as much its own as the rest. */
    private static final Pattern INNER_SHELL = Pattern.compile("\\b(?:ba)?sh +-[a-z]*c +(?:'([^']*+)'|\"([^\"]*+)\")");

    /** A PATH that may lead to the model's files: one with more than the old PATH and the system's folders. */
    private static final Pattern OWN_PATH = Pattern.compile(
            "(?<!\\w)PATH=(?!\"?(?:(?:\\$PATH|\\$\\{PATH}|/(?:usr|s?bin|opt)[\\w/-]*+):?)++\"?(?![^\\s;]))");

    private MissingPrograms() {}

    /** Goes before a check's script, on its first line. With it, Bash names a missing program past any redirection. */
    static String preamble(CheckShell shell) {
        return shell.hasFixedPrograms()
                ? "exec 7>&2; command_not_found_handle() { echo \"$0: line $BASH_LINENO: $1: command not found\" >&7; return 127; }; "
                : "";
    }

    /**
     * It holds whatever the exit code was: were only failures turned into errors, the passes alone would be scored.
     *
     * @throws TrialFault blaming the task, if the script called a program that the machine does not have
     */
    static void reject(CheckShell shell, String script, MachineSession.Output output) throws InterruptedException {
        // With a PATH of its own, the check may be looking for a program that the model was to write.
        if (!shell.hasFixedPrograms() || OWN_PATH.matcher(script).find()) {
            return;
        }
        String printed = output.stderr() + "\n" + output.stdout();
        String silenced =
                output.exitCode() == EXIT_CODE ? NOT_CODE.matcher(script).replaceAll("''") : "";
        String own = INNER_SHELL
                .matcher(script)
                .replaceAll(inner -> Matcher.quoteReplacement("\n" + firstGroup(inner) + "\n"));
        Stream<String> called = Stream.of(
                        NOT_FOUND_MESSAGE.matcher(printed),
                        LAUNCHER_NOT_FOUND_MESSAGE.matcher(printed),
                        SILENCED_END.matcher(silenced))
                .flatMap(Matcher::results)
                .map(MissingPrograms::firstGroup)
                .distinct()
                .filter(program -> own.contains(program) && calls(own, program));
        Stream<String> required = REQUIRED_LOOKUP
                .matcher(output.exitCode() == 0 ? "" : NOT_CODE.matcher(own).replaceAll("''"))
                .results()
                .map(found -> found.group(1));
        List<String> named = Stream.concat(called, required).toList();
        for (String program : named) {
            if (shell.run("command -v " + program, "", Duration.ofMinutes(1)).exitCode() != 0) {
                throw new TrialFault(
                        FailureCause.BROKEN_CHECK,
                        "the command needs " + program
                                + (shell.machine().hasFixedPrograms()
                                        ? ", which the sandbox does not have; install it, or change the check"
                                        : ", which the image does not have; add it there, or use 'inside: true' to run a program that the model installs"));
            }
        }
    }

    private static String firstGroup(MatchResult found) {
        return found.group(1) != null ? found.group(1) : found.group(2);
    }

    private static boolean calls(String script, String program) {
        String code = NOT_CODE.matcher(script).replaceAll("''");
        String name = Pattern.quote(program);
        // A function of the check's own is no program, and one from a sourced file may be the model's to define.
        boolean mayBeFunction = Pattern.compile("(?<![\\w.+-])" + name + "\\s*\\(\\)|function\\s+" + name + "|"
                        + BEFORE_COMMAND + "(?:\\.|source|eval)\\s")
                .matcher(code)
                .find();
        // A check does without a program that it looks for first, or that it silences and has a second way for.
        boolean optional = Pattern.compile("\\b(?:command -v|which|type|hash) +" + name + "(?![\\w.+-])|" + name
                        + " [^;|\\n]*?[2&]>[^;|\\n]*+\\|\\| *+(?!exit|return|false|echo|printf|fail|die|[{(])")
                .matcher(code)
                .find();
        return !mayBeFunction
                && !optional
                && Pattern.compile(BEFORE_COMMAND + "(?:" + LAUNCHER + "(?: +(?:[-\\d{]|\\w+=)\\S*)* +)?" + name
                                + "(?![^\\s;&|)`<>])")
                        .matcher(code)
                        .find();
    }
}
