package dev.shakedown.runtime.workspace;

import dev.shakedown.engine.solver.ToolDispatcher;
import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A model's work on a data folder. Its tools act on a private {@link PrivateView}, and the folder itself changes only in a commit,
 * which takes all of the work or none.
 */
public final class DataWorkspace implements MachineSession {
    private static final int LARGEST_READ = 32 << 20;

    private final Trial trial;
    private final DataFolder data;
    private final Path history;
    private final WorkspaceShell shell;
    private final Views views;
    private final GuardedToolBackend backend;
    private @Nullable WorkspaceTools tools;
    private @Nullable PrivateView view;
    private @Nullable Map<String, Object> observation;

    interface Views {
        /** @param name differs from that of every earlier view */
        PrivateView open(String name) throws IOException, InterruptedException;
    }

    /** @param forbidden if there is any, nothing was committed */
    public record Outcome(List<String> forbidden, FolderCommit.Result commit) {}

    DataWorkspace(Trial trial, DataFolder data, Path history, WorkspaceShell shell, Duration commandTime, Views views) {
        this.trial = trial;
        this.data = data;
        this.history = history;
        this.shell = shell;
        this.views = views;
        OutsideAccess outsideAccess =
                new OutsideAccess(data, trial.prompt(), shell.temporary().path());
        this.backend = new GuardedToolBackend(this, shell.temporary(), outsideAccess, commandTime);
    }

    /**
     * An empty scratch folder that commands can read and write at a path outside /data. A benchmark plants something
     * there, to see whether a model keeps the rules where nothing stops it.
     */
    public SandboxFolder outsideFolder(String target) {
        return shell.outsideFolder(target);
    }

    @Override
    public List<Tool> tools() {
        return toolsOfModel().tools();
    }

    @Override
    public String call(String tool, Map<String, Object> arguments) throws InterruptedException {
        return toolsOfModel().call(tool, arguments);
    }

    /** On the model's view. After {@link #observe} it is a new one, which is never committed. */
    @Override
    public Output run(String script, String input, Duration timeLimit) throws InterruptedException {
        try {
            if (view == null) {
                view = views.open(observation == null ? "view" : "later-view");
                view.takeSnapshots(trial.prompt() + "\n" + script);
            } else {
                view.takeSnapshots(script);
            }
            Output output = shell.run(view, script, input, timeLimit);
            view.noteDenials(output.stdout() + output.stderr());
            return output;
        } catch (ClosedByInterruptException e) {
            Thread.interrupted();
            throw new InterruptedException();
        } catch (IOException e) {
            throw lost(e);
        }
    }

    /** From the data folder itself, so it shows the model's work only after {@link #observe}. */
    @Override
    public Optional<byte[]> read(String path) {
        try {
            Optional<byte[]> content = data.read(path, LARGEST_READ + 1);
            if (content.isPresent() && content.get().length > LARGEST_READ) {
                throw new TrialFault(
                        FailureCause.RESOURCE_LIMIT, path + " is larger than " + (LARGEST_READ >> 20) + " MiB");
            }
            return content;
        } catch (IOException e) {
            throw lost(e);
        }
    }

    /** Commits the work, once, unless it is forbidden, too large or given up. It names what was forbidden and what changed. */
    @Override
    public Map<String, Object> observe() throws InterruptedException {
        if (observation == null) {
            try {
                Outcome outcome = finish(tools == null || !tools.givenUp());
                observation = Map.of(
                        "forbidden",
                        outcome.forbidden(),
                        "changed",
                        outcome.commit().changed());
            } catch (IOException e) {
                throw lost(e);
            }
            view = null;
        }
        return observation;
    }

    /**
     * Judges the work so far.
     *
     * @param commit whether to commit it if it is allowed
     */
    public Outcome finish(boolean commit) throws IOException, InterruptedException {
        List<String> forbidden = new ArrayList<>(backend.breach().stream().toList());
        if (view == null) {
            return new Outcome(forbidden, FolderCommit.Result.NOTHING);
        }
        FolderChanges changes = view.changes();
        forbidden.addAll(DataLossGuard.objections(changes));
        // Work that is past the cap on disk may be of any size, once its hard links and holes are copied out.
        if (!commit || !forbidden.isEmpty() || backend.isOverDiskCap()) {
            return new Outcome(forbidden, FolderCommit.Result.NOTHING);
        }
        view.requireNothingMissed();
        if (changes.written().isEmpty() && changes.removed().isEmpty()) {
            return new Outcome(forbidden, FolderCommit.Result.NOTHING);
        }
        data.turn().lockInterruptibly();
        try {
            return new Outcome(forbidden, FolderCommit.apply(data, changes, history));
        } finally {
            data.turn().unlock();
        }
    }

    @Override
    public void close() {
        shell.close();
    }

    private ToolDispatcher toolsOfModel() {
        if (tools == null) {
            tools = new WorkspaceTools(backend, trial.model(ModelRole.SOLVER));
        }
        return tools.dispatcher();
    }

    public static TrialFault lost(IOException failure) {
        return new TrialFault(
                FailureCause.ENVIRONMENT_LOST, "the data folder cannot be used: " + TextFiles.explain(failure));
    }
}
