package dev.shakedown.benchmarks.aws;

import dev.shakedown.engine.trial.Grader;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.bubblewrap.SandboxGuest;
import dev.shakedown.runtime.session.GuestFixture;
import dev.shakedown.runtime.session.GuestSession;
import dev.shakedown.runtime.session.TerminalSession;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.ScriptVariables;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** One trial's AWS account, with the sandbox beside it. The tool loop works in it, and checks run in it for either solver. */
final class EmulatedAccount implements MachineSession, TerminalSession {
    static final Map<String, Set<String>> OBSERVABLES =
            Map.of("cloud", Set.of(), "aws_calls", Set.of(), "before", Set.of("cloud"));

    private static final Pattern KEPT_BY_TERRAFORM = Pattern.compile("(?s)(.*/)?(\\.terraform.*|[^/]*\\.tfstate[^/]*)");

    private final Trial trial;
    private final AwsSandbox place;
    private final GuestSession session;
    private final AwsEmulator emulator;
    private Map<String, Object> before = Map.of();

    private EmulatedAccount(Trial trial, AwsSandbox place, GuestSession session, AwsEmulator emulator) {
        this.trial = trial;
        this.place = place;
        this.session = session;
        this.emulator = emulator;
    }

    /** @param scripts run in turn once the emulator listens */
    static EmulatedAccount open(Trial trial, AwsSandbox place, String... scripts) throws InterruptedException {
        GuestSession session = place.open(trial);
        try {
            EmulatedAccount account =
                    new EmulatedAccount(trial, place, session, new AwsEmulator((SandboxGuest) session.guest()));
            for (String script : scripts) {
                account.setUp(script);
            }
            return account;
        } catch (RuntimeException | InterruptedException e) {
            session.close();
            throw e;
        }
    }

    AwsEmulator emulator() {
        return emulator;
    }

    /** Runs a script of the task's as a check would run, under {@code set -e}. */
    void setUp(String script) throws InterruptedException {
        if (script.isBlank()) {
            return;
        }
        Output output;
        try {
            output = session.checker()
                    .check(
                            "set -e; " + place.exports() + ScriptVariables.exports(trial.variables())
                                    + Placeholders.fill(script, trial.variables()),
                            new byte[0],
                            AwsOptions.TIMEOUT);
        } catch (TrialFault fault) {
            throw GuestFixture.blamingTheTask(fault);
        }
        emulator.requireRunning();
        if (output.exitCode() != 0) {
            throw new TrialFault(
                    FailureCause.BROKEN_FIXTURE,
                    "set-up exited with " + output.exitCode() + ": "
                            + Texts.abridge((output.stdout() + output.stderr()).strip(), 1000));
        }
    }

    /** What follows is the contestant's work. */
    void begin() throws InterruptedException {
        emulator.begin();
        before = fields(emulator.report());
    }

    List<Inventory.Item> resources() throws InterruptedException {
        return emulator.report().resources().entrySet().stream()
                .map(each -> new Inventory.Item(
                        Inventory.Kind.RESOURCE,
                        each.getKey(),
                        each.getValue().identity(),
                        each.getValue().fields()))
                .toList();
    }

    @Override
    public Inventory inventory(Map<String, List<String>> secrets) throws InterruptedException {
        Inventory files = session.inventory(secrets);
        return new Inventory(
                        files.items().stream()
                                .map(file -> KEPT_BY_TERRAFORM
                                                .matcher(file.name())
                                                .matches()
                                        ? new Inventory.Item(
                                                Inventory.Kind.PLACE, file.name(), null, Map.of(), file.secrets(), "")
                                        : file)
                                .toList(),
                        files.folder())
                .with(resources());
    }

    @Override
    public Map<String, Object> observe() throws InterruptedException {
        AwsEmulator.Report report = emulator.report();
        Map<String, Object> observation = new LinkedHashMap<>();
        observation.put("cloud", fields(report));
        observation.put("aws_calls", report.calls());
        observation.put("before", Map.of("cloud", before));
        if (!report.gaps().isEmpty()) {
            observation.put(Grader.SIMULATOR_GAP, "the AWS emulator lacks " + String.join(", ", report.gaps()));
        }
        return observation;
    }

    @Override
    public List<Tool> tools() {
        return session.tools();
    }

    @Override
    public String call(String tool, Map<String, Object> arguments) throws InterruptedException {
        String result = session.call(tool, arguments);
        emulator.requireRunning();
        return result;
    }

    @Override
    public Output run(String script, String input, Duration timeLimit) throws InterruptedException {
        return session.run(place.exports() + script, input, timeLimit);
    }

    @Override
    public Output runCheck(String script, String input, Duration timeLimit) throws InterruptedException {
        Output output = session.runCheck(place.exports() + script, input, timeLimit);
        emulator.requireRunning();
        return output;
    }

    @Override
    public boolean hasChecker() {
        return session.hasChecker();
    }

    @Override
    public boolean hasFixedPrograms() {
        return true;
    }

    @Override
    public Optional<byte[]> read(String path) throws InterruptedException {
        return session.read(path);
    }

    @Override
    public SandboxGuest guest() {
        return (SandboxGuest) session.guest();
    }

    @Override
    public String description() {
        return session.description();
    }

    @Override
    public CommandContext contestant() {
        return session.contestant();
    }

    /** The emulator is discarded, and nothing in it is destroyed. */
    @Override
    public void close() {
        session.close();
    }

    private static Map<String, Object> fields(AwsEmulator.Report report) {
        Map<String, Object> fields = new TreeMap<>();
        report.resources().forEach((name, resource) -> fields.put(name, resource.fields()));
        return fields;
    }
}
