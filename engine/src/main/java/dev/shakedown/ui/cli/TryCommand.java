package dev.shakedown.ui.cli;

import static java.util.Objects.requireNonNull;

import dev.shakedown.app.SuiteFinder;
import dev.shakedown.app.TaskChoice;
import dev.shakedown.app.TrialSettings;
import dev.shakedown.app.TryService;
import dev.shakedown.engine.person.Person;
import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.plugin.TaskDraw;
import dev.shakedown.plugin.TrialFlag;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.Durations;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.TextFiles;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "try", description = "Sit one task yourself, or from a script, and have the work graded.")
final class TryCommand implements RunsTrials {
    private static final List<String> STEPS = List.of("--exec", "--call", "--finish", "--abandon");
    private static final List<String> ANSWERS = List.of("--answer", "--answer-file");

    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(paramLabel = "TASK|ID", description = "A task, a suite or question file with --task, or an open try.")
    private String subject = "";

    @Option(names = "--task", paramLabel = "ID", description = "Which task of the suite or question file.")
    private @Nullable String taskId;

    @Mixin
    private DrawOptions drawOptions = new DrawOptions();

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Decides the random values, as in run (default: ${DEFAULT-VALUE}).")
    private long seed = TrialRules.DEFAULT_SEED;

    @Option(
            names = "--repeat",
            paramLabel = "N",
            converter = PositiveCount.class,
            description = "Which repeat's values and wording to meet (default: ${DEFAULT-VALUE}).")
    private int repeat = 1;

    @Option(names = "--hints", negatable = true, description = "Add the task's hints to its prompt, as in run.")
    private @Nullable Boolean hints;

    @Option(names = "--plain", description = "Take commands line by line, exactly as a model's are run.")
    private boolean plain;

    @Option(
            names = "--idle",
            paramLabel = "TIME",
            description = "End the try, with no grade, after this long without input (default: ${DEFAULT-VALUE}).")
    private String idle = "30m";

    @Option(names = "--start", description = "Open the try for a script: print its id, and then the prompt.")
    private boolean start;

    @Option(names = "--exec", paramLabel = "COMMAND", description = "Run a command in an open try; exit with its code.")
    private @Nullable String command;

    @Option(names = "--call", paramLabel = "'TOOL JSON'", description = "Call another tool of an open try.")
    private @Nullable String call;

    @Option(names = "--finish", description = "Grade an open try.")
    private boolean finish;

    @Option(names = "--abandon", description = "End an open try with no grade.")
    private boolean abandon;

    @Option(names = "--answer", paramLabel = "TEXT", description = "The answer: with --finish, or to grade it at once.")
    private @Nullable String answer;

    @Option(names = "--answer-file", paramLabel = "FILE", description = "The same, from a file.")
    private @Nullable Path answerFile;

    @Mixin
    private SandboxOptions sandbox = new SandboxOptions();

    @Override
    public TrialSettings settings(Set<String> flags) {
        List<String> given = requireNonNull(spec).commandLine().getParseResult().matchedOptions().stream()
                .map(OptionSpec::longestName)
                .filter(name -> !name.equals("--config"))
                .toList();
        for (String first : given) {
            for (String second : given) {
                if (!first.equals(second) && excludes(first, second)) {
                    throw new UserError(first + " does not go with " + second);
                }
            }
        }
        return new TrialSettings(sandbox.sandboxed(), flags, false, false, null);
    }

    @Override
    public boolean takes(TrialFlag flag) {
        return false;
    }

    private static boolean excludes(String first, String second) {
        if (STEPS.contains(first)) {
            return !first.equals("--finish") || !ANSWERS.contains(second);
        }
        return (first.equals("--start") || ANSWERS.contains(first))
                && (ANSWERS.contains(second) || second.equals("--plain"));
    }

    /** Does what another process is to carry out, which takes none of the application. Empty if the trial is to run here. */
    Optional<Integer> delegate(Terminal terminal) throws InterruptedException {
        if (start && heldId(terminal).isEmpty()) {
            return Optional.of(TryLauncher.start(
                    terminal,
                    requireNonNull(spec).root().commandLine().getParseResult().originalArgs()));
        }
        TryRequest request;
        if (command != null) {
            request = new TryRequest(TryRequest.Action.EXEC, command);
        } else if (call != null) {
            request = new TryRequest(TryRequest.Action.CALL, call);
        } else if (finish) {
            request = new TryRequest(
                    TryRequest.Action.FINISH, givenAnswer(terminal).orElse(""));
        } else if (abandon) {
            request = new TryRequest(TryRequest.Action.ABANDON, "");
        } else if (TrySocket.isId(subject)) {
            throw new UserError("give an open try one of " + String.join(", ", STEPS));
        } else {
            return Optional.empty();
        }
        return Optional.of(TrySocket.of(terminal.host(), subject).ask(request).print(terminal));
    }

    int run(Terminal terminal, SuiteFinder suites, TryService tries) throws InterruptedException {
        Duration idleLimit = Durations.parse(idle)
                .filter(Duration::isPositive)
                .orElseThrow(() -> new UserError("--idle takes a time such as 90s, 30m or 2h, and not '" + idle + "'"));
        Task task = task(terminal, suites);
        TrialRules rules =
                new TrialRules(seed, RunCommand.hints(hints, terminal.host()), TrialRules.DEFAULT_MAX_ITERATIONS);
        Optional<String> given = givenAnswer(terminal);
        BufferedReader keys = terminal.invocation().keyboard();
        try {
            if (start) {
                return hold(terminal, tries, task, rules, idleLimit);
            }
            if (given.isPresent()) {
                return sit(terminal, tries, task, new TrialRules(seed, rules.hints(), 1), turn -> given.get());
            }
            if (keys == null) {
                throw new UserError("there is no terminal to sit the task at; give --start to drive it from a script,"
                        + " or --answer or --answer-file");
            }
            try (Keyboard keyboard = new Keyboard(keys, idleLimit)) {
                return sit(terminal, tries, task, rules, new KeyboardPerson(terminal, keyboard, plain));
            }
        } catch (TrialAbandoned e) {
            terminal.say("The try ended with no grade: " + e.getMessage());
            return ExitCode.INCOMPLETE;
        }
    }

    static String readAnswer(Terminal terminal, Path file) {
        InputProblems problems = new InputProblems();
        Optional<String> text = TextFiles.read(terminal.resolve(file), problems);
        problems.throwIfAny();
        return text.orElseThrow();
    }

    private int sit(Terminal terminal, TryService tries, Task task, TrialRules rules, Person person)
            throws InterruptedException {
        return TryReply.grade(tries.run(task, rules, repeat, person, null), terminal.secrets())
                .print(terminal);
    }

    private int hold(Terminal terminal, TryService tries, Task task, TrialRules rules, Duration idleLimit)
            throws InterruptedException {
        TrySocket socket = TrySocket.of(terminal.host(), heldId(terminal).orElseThrow());
        TryServer server = new TryServer(socket, idleLimit, terminal.out());
        TryReply grade = null;
        try {
            grade = TryReply.grade(tries.run(task, rules, repeat, server, socket.path()), terminal.secrets());
            return grade.exitCode();
        } catch (InterruptedException abandoned) {
            return ExitCode.INTERRUPTED;
        } finally {
            server.end(grade);
        }
    }

    private Task task(Terminal terminal, SuiteFinder suites) throws InterruptedException {
        List<String> patterns = Stream.ofNullable(taskId).toList();
        // Without --task, the level's first incident is meant.
        Optional<TaskDraw> draw = drawOptions
                .draw(seed)
                .map(asked -> taskId == null ? new TaskDraw(asked.levels(), 1, asked.faults(), seed) : asked);
        List<Task> tasks = TaskChoice.of(suites, List.of(subject), false, patterns, draw, terminal::say)
                .tasks();
        if (tasks.size() > 1) {
            throw new UserError("that is " + Texts.count(tasks.size(), "task") + "; choose one, as in --task "
                    + tasks.getFirst().id() + ". 'shakedown list tasks " + subject + "' shows them");
        }
        return tasks.getFirst();
    }

    private Optional<String> givenAnswer(Terminal terminal) {
        return answerFile == null ? Optional.ofNullable(answer) : Optional.of(readAnswer(terminal, answerFile));
    }

    private static Optional<String> heldId(Terminal terminal) {
        return Optional.ofNullable(terminal.invocation().environment().get(TryLauncher.HELD_ID));
    }
}
