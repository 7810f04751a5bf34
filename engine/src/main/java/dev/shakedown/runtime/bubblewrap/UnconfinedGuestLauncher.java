package dev.shakedown.runtime.bubblewrap;

import dev.shakedown.util.HostCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A guest for {@code --unsafe-no-sandbox}, which has no namespaces. Its holder keeps a named pipe open, and each
 * program's process group is killed when that pipe closes.
 */
record UnconfinedGuestLauncher(UnconfinedLauncher launcher) implements GuestLauncher {
    private static final String HOLD = "echo \"{\\\"child-pid\\\": $$} ready\"; exec cat";
    private static final String JOIN = "{ read -r line; kill -KILL 0; } <\"$0\" >/dev/null 2>&1 & (exec \"$@\"); exit";

    @Override
    public List<String> holdNetwork() {
        return List.of("/bin/sh", "-c", HOLD);
    }

    @Override
    public List<String> holdProcesses(long network, CommandLauncher.Place place) {
        return List.of("/bin/sh", "-c", "rm -f \"$0\" && mkfifo \"$0\" && exec 3<>\"$0\" && " + HOLD, pipe(place));
    }

    @Override
    public List<String> join(long network, long processes, View view, List<String> arguments) {
        List<String> line = new ArrayList<>(List.of("/bin/sh", "-c", JOIN, pipe(view.place())));
        line.addAll(arguments);
        return line;
    }

    @Override
    public List<String> inspect(CommandLauncher.Place place, List<String> arguments) {
        return arguments;
    }

    @Override
    public Map<String, String> variables(View view) {
        return launcher.variables(view.place());
    }

    @Override
    public ProcessBuilder detached(List<String> line) {
        List<String> whole = new ArrayList<>(List.of("setsid"));
        whole.addAll(line);
        return HostCommand.of(whole).builder();
    }

    private static String pipe(CommandLauncher.Place place) {
        return place.temporary() + ".holder";
    }
}
