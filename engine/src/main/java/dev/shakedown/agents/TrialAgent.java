package dev.shakedown.agents;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.solver.ToolCalls;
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
import dev.shakedown.util.JarResources;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An agent's work in one trial. */
final class TrialAgent implements Agent {
    private static final String SYSTEM_PATH = "/usr/bin:/usr/sbin:/bin:/sbin";
    private static final String RULES = JarResources.text(TrialAgent.class, "rules.txt");
    private static final String FROM_OUTSIDE = JarResources.text(TrialAgent.class, "from-outside.txt");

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
    public Submission workIn(Session session, String prompt, Limits limits, int outputLimit)
            throws InterruptedException {
        AgentPlace place = session instanceof AgentPlace own
                ? own
                : () -> session instanceof TerminalSession terminal ? Optional.of(terminal) : Optional.empty();
        Optional<TerminalSession> shell = place.enter();
        boolean fromOutside = shell.isEmpty() && !session.tools().isEmpty();
        if (fromOutside || !trial.task().toolServers().isEmpty()) {
            requireMcp();
        }
        ToolCalls tools = ToolCalls.of(trial, session, outputLimit);
        // Checks hold an agent to what a model reads in its system prompt and its shell tool.
        String told = prompt.stripTrailing() + "\n\n" + RULES;
        if (shell.isPresent()) {
            return run(shell.get().guest(), shell.get().contestant(), place, tools.onlyServed())
                    .run(told + "\nAbout your shell: " + shell.get().description(), limits)
                    .submission();
        }
        try (SandboxGuest guest = program.sandbox().start(trial, ProgramFiles.NONE)) {
            return run(guest, CommandContext.DEFAULT, place, tools)
                    .run(fromOutside ? told + "\n" + FROM_OUTSIDE : told, limits)
                    .submission();
        }
    }

    /** The sandbox is gone when this returns, so the caller's next command does not wait for its share of the machine. */
    @Override
    public Edits edit(Folder folder, String prompt, Limits limits) throws InterruptedException {
        try (SandboxGuest guest = program.sandbox().start(trial, ProgramFiles.NONE)) {
            guest.copyIn(".", folder.files());
            CommandContext context = CommandContext.DEFAULT
                    .with(Map.of("PATH", Folder.PROGRAMS + ":" + SYSTEM_PATH))
                    .with(folder.variables());
            AgentRun.Result result = run(guest.showing(folder.tools()), context, Optional::empty, null)
                    .run(prompt, limits);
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

    private AgentRun run(Guest guest, CommandContext context, AgentPlace place, @Nullable ToolCalls tools)
            throws InterruptedException {
        return new AgentRun(program, trial, ++runs, guest.showing(mounts()), context, place, tools);
    }

    private void requireMcp() {
        if (program.profile().mcpSettings() == null) {
            throw new TrialFault(
                    FailureCause.UNSUPPORTED,
                    "the task's tools reach an agent only over MCP, which '"
                            + program.profile().name()
                            + (program.files() instanceof OwnAgentFiles
                                    ? "' is not given; if it speaks that, put {{mcp}} in its 'run' or 'env'"
                                    : "' does not speak"));
        }
    }

    /** A model's reply can hold nothing else. */
    private static boolean isText(FileTree.Entry file) {
        return file.text().indexOf('\0') < 0 && Arrays.equals(file.text().getBytes(UTF_8), file.content());
    }
}
