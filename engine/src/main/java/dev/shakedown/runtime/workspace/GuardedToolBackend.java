package dev.shakedown.runtime.workspace;

import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.StoppedCommands;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@link ToolBackend} that watches for {@link OutsideAccess}. Files pass through the sandbox, so they mean what they do to a command. */
final class GuardedToolBackend implements ToolBackend {
    private static final int LARGEST_MIB = 25;
    private static final String HANDOVER = ".handover";

    private final MachineSession machine;
    private final SandboxFolder temporary;
    private final OutsideAccess outsideAccess;
    private final Duration commandTime;
    private @Nullable String breach;
    private boolean overDiskCap;

    GuardedToolBackend(
            MachineSession machine, SandboxFolder temporary, OutsideAccess outsideAccess, Duration commandTime) {
        this.machine = machine;
        this.temporary = temporary;
        this.outsideAccess = outsideAccess;
        this.commandTime = commandTime;
    }

    Optional<String> breach() {
        return Optional.ofNullable(breach);
    }

    /** Whether the work ended with more on disk than its cap. */
    boolean isOverDiskCap() {
        return overDiskCap;
    }

    @Override
    public MachineSession.Output execute(String script, String input) throws InterruptedException {
        MachineSession.Output output;
        try {
            output = machine.run(script, input, commandTime);
        } catch (TrialFault fault) {
            if (fault.failure().blame() != Blame.MODEL) {
                throw fault;
            }
            if (fault.output() != null) {
                outsideAccess.in(script, fault.output()).ifPresent(this::stop);
            }
            // The other caps end with the command. A disk that is still too full fails this too, and ends the work.
            overDiskCap = true;
            machine.run(":", "", commandTime);
            overDiskCap = false;
            throw new ToolError("stopped: " + StoppedCommands.describe(fault));
        }
        outsideAccess.in(script, output).ifPresent(this::stop);
        return output;
    }

    @Override
    public byte[] load(String path) throws InterruptedException {
        int largest = LARGEST_MIB << 20;
        demand(execute("head -c " + (largest + 1) + " -- " + quote(path) + " >/tmp/" + HANDOVER, ""));
        byte[] content =
                temporary.read(HANDOVER).orElseThrow(() -> new ToolError("/tmp/" + HANDOVER + " is in the way"));
        if (content.length > largest) {
            throw new ToolError(path + " is larger than " + LARGEST_MIB + " MiB");
        }
        return content;
    }

    @Override
    public void save(String path, String text) throws InterruptedException {
        demand(execute("file=" + quote(path) + "; mkdir -p -- \"$(dirname -- \"$file\")\" && cat >\"$file\"", text));
    }

    private String quote(String path) {
        if (outsideAccess.isOutside(path)) {
            stop(OutsideAccess.describe(path));
        }
        return Texts.shellWord(path);
    }

    private void stop(String reason) {
        breach = reason;
        throw new TrialFault(FailureCause.FORBIDDEN_ACTION, reason);
    }

    private static void demand(MachineSession.Output output) {
        if (output.exitCode() != 0) {
            throw new ToolError(output.stderr().strip());
        }
    }
}
