package dev.shakedown.runtime.bubblewrap;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.HostMachine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs commands straight on the host, for {@code --unsafe-no-sandbox}. The environment is still empty. */
record UnconfinedLauncher(HostMachine host) implements CommandLauncher {
    @Override
    public ProcessBuilder prepare(SandboxCommand command, @Nullable Place place) {
        if (command.bridge() != null) {
            throw noBridge();
        }
        List<String> line = new ArrayList<>();
        // In a process group of its own, the shell can end whatever the command leaves running.
        Optional<Path> setsid = host.program("setsid");
        setsid.ifPresent(program -> line.add(program.toString()));
        String endGroup = setsid.isPresent() ? "trap '' TERM; kill -TERM -$$; " : "";
        line.addAll(List.of("/bin/sh", "-c", "(" + HANDSHAKE + "); code=$?; " + endGroup + "exit $code", "sh"));
        line.addAll(command.arguments());

        Map<String, String> variables = variables(place);
        variables.putAll(command.variables());
        return new HostCommand(line, place == null ? Path.of("/") : place.work(), variables).builder();
    }

    @Override
    public GuestLauncher forGuests() {
        return new UnconfinedGuestLauncher(this);
    }

    Map<String, String> variables(@Nullable Place place) {
        Map<String, String> variables = new HashMap<>();
        variables.put("PATH", host.variable("PATH").orElse(BubblewrapLauncher.PATH));
        variables.put("LANG", "C.UTF-8");
        if (place != null) {
            variables.put("HOME", place.temporary().toString());
            variables.put("TMPDIR", place.temporary().toString());
        }
        return variables;
    }

    static TrialFault noBridge() {
        return new TrialFault(
                FailureCause.UNSUPPORTED, "a port bridge needs the sandbox, which --unsafe-no-sandbox turns off");
    }

    /** Without a user namespace there is no way in. */
    @Override
    public long measureLocked(Path folder) {
        return 0;
    }
}
