package dev.shakedown.agents;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.bubblewrap.SandboxGuest;
import dev.shakedown.runtime.programs.ProgramFiles;
import dev.shakedown.runtime.session.TerminalSession;
import dev.shakedown.spi.Agent;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.HostMount;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** An agent's work in one trial. */
final class TrialAgent implements Agent {
    private static final String SYSTEM_PATH = "/usr/bin:/usr/sbin:/bin:/sbin";

    private final AgentProgram program;
    private final Trial trial;
    private int runs;

    TrialAgent(AgentProgram program, Trial trial) {
        this.program = program;
        this.trial = trial;
    }

    @Override
    public List<HostMount> mounts() throws InterruptedException {
        try {
            return program.files().install().mounts();
        } catch (UserError e) {
            throw new TrialFault(FailureCause.SETUP_FAILED, String.valueOf(e.getMessage()));
        }
    }

    @Override
    public Submission workIn(Session session, String prompt, Limits limits) throws InterruptedException {
        TerminalSession place = switch (session) {
            case AgentPlace entered -> entered.enter();
            case TerminalSession terminal -> terminal;
            default ->
                throw new TrialFault(
                        FailureCause.UNSUPPORTED, "the task's environment has no shell in which an agent could work");
        };
        Consumer<String> disclosed = session instanceof AgentPlace watching ? watching::noteDisclosed : text -> {};
        return run(place.guest(), place.contestant(), prompt, limits, disclosed).submission();
    }

    /** The sandbox is gone when this returns, so the caller's next command does not wait for its share of the machine. */
    @Override
    public Edits edit(Folder folder, String prompt, Limits limits) throws InterruptedException {
        try (SandboxGuest guest = program.sandbox().start(trial, ProgramFiles.NONE)) {
            guest.copyIn(".", folder.files());
            CommandContext context = CommandContext.DEFAULT
                    .with(Map.of("PATH", Folder.PROGRAMS + ":" + SYSTEM_PATH))
                    .with(folder.variables());
            AgentRun.Result result = run(guest.showing(folder.tools()), context, prompt, limits, text -> {});
            guest.endProcesses();
            guest.scratch().folder("work").retain(folder.collected());
            FileTree left = guest.copyOut(".");
            Map<String, String> written = new TreeMap<>();
            left.entries().forEach((path, file) -> {
                if (isText(file)
                        && folder.files()
                                .get(path)
                                .filter(old -> Arrays.equals(old.content(), file.content()))
                                .isEmpty()) {
                    written.put(path, file.text());
                }
            });
            List<String> deleted = folder.files().entries().keySet().stream()
                    .filter(path ->
                            folder.collected().test(path) && left.get(path).isEmpty())
                    .toList();
            return new Edits(result.submission(), written, deleted, result.calls());
        }
    }

    private AgentRun.Result run(
            Guest guest, CommandContext context, String prompt, Limits limits, Consumer<String> disclosed)
            throws InterruptedException {
        return new AgentRun(program, trial, ++runs, guest.showing(mounts()), context, disclosed).run(prompt, limits);
    }

    /** A model's reply can hold nothing else. */
    private static boolean isText(FileTree.Entry file) {
        return file.text().indexOf('\0') < 0 && Arrays.equals(file.text().getBytes(UTF_8), file.content());
    }
}
