package dev.shakedown.runtime.bubblewrap;

import static dev.shakedown.runtime.bubblewrap.BubblewrapLauncher.add;

import com.sun.security.auth.module.UnixSystem;
import dev.shakedown.runtime.programs.ProgramFiles;
import dev.shakedown.util.HostCommand;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A lasting sandbox in bubblewrap. An ordinary user needs two user namespaces: an outer one owns the network, and
 * lets {@code nsenter} join it; an inner one owns the processes, and gives them the user's own id.
 */
record BubblewrapGuestLauncher(BubblewrapLauncher launcher) implements GuestLauncher {
    /**
     * The kernel lets a process into another's {@code /proc/PID} only if it has all of that one's capabilities. This
     * one allows nothing else.
     */
    private static final String SHIELD = "net_broadcast";

    /** With that signal ignored, the kernel clears away the processes that are left to the first one. */
    private static final String HOLD = "trap '' CHLD; echo ready; exec cat";

    private static final String OPEN_NAMESPACES = "exec \"$@\" 4</proc/$0/ns/user 5</proc/$0/ns/pid";

    @Override
    public List<String> holdNetwork() {
        List<String> line = new ArrayList<>(List.of(launcher.program().toString()));
        add(line, "--unshare-net --unshare-ipc --unshare-uts");
        if (!launcher.root()) {
            add(line, "--unshare-user --uid 0 --gid 0");
        }
        if (launcher.extras().contains(BubblewrapLauncher.Extra.HOST_NAME)) {
            add(line, "--hostname sandbox");
        }
        return holding(line);
    }

    @Override
    public List<String> holdProcesses(long network, CommandLauncher.Place place) {
        List<String> line = entering(network);
        add(line, "--unshare-pid --as-pid-1");
        if (!launcher.root()) {
            UnixSystem user = new UnixSystem();
            add(line, "--unshare-user --uid " + user.getUid() + " --gid " + user.getGid());
        }
        return holding(line);
    }

    @Override
    public List<String> join(long network, long processes, View view, List<String> arguments) {
        List<String> line = new ArrayList<>(List.of("/bin/sh", "-c", OPEN_NAMESPACES, Long.toString(processes)));
        line.addAll(entering(network));
        // Until setpriv drops it, a capability shields bubblewrap, which has the host's files in sight for a moment.
        add(line, "--pidns 5 --seccomp 3 --unshare-cgroup-try --cap-drop ALL --cap-add CAP_SETPCAP");
        add(line, launcher.root() ? "--cap-add CAP_SETUID --cap-add CAP_SETGID" : "--userns 4");
        if (view.shielded()) {
            add(line, "--cap-add CAP_NET_BROADCAST");
        }
        line.addAll(launcher.files(view.mounts(), view.place(), programs(view.programs())));
        String kept = launcher.root() ? "-all" + (view.shielded() ? ",+" + SHIELD : "") : "-setpcap";
        line.addAll(List.of("--setenv", "PATH", BubblewrapLauncher.PATH, "setpriv"));
        view.place().user().ifPresent(user -> add(line, "--reuid " + user + " --regid " + user + " --clear-groups"));
        add(line, "--bounding-set " + kept + " --inh-caps " + kept + " --ambient-caps " + kept);
        line.addAll(List.of("/bin/sh", "-c", "exec 4<&- 5<&- && " + launcher.kernelLimits() + " && exec \"$@\"", "sh"));
        line.addAll(arguments);
        return line;
    }

    @Override
    public List<String> inspect(CommandLauncher.Place place, List<String> arguments) {
        List<String> line = new ArrayList<>(List.of(launcher.program().toString()));
        add(line, launcher.root() ? "--cap-drop ALL" : "--unshare-user");
        add(line, "--die-with-parent --cap-add CAP_DAC_READ_SEARCH");
        line.addAll(launcher.system().arguments(launcher.secrets()));
        line.addAll(List.of("--ro-bind", place.work().toString(), "/work"));
        line.addAll(List.of("--ro-bind", place.temporary().toString(), "/tmp"));
        line.addAll(arguments);
        return line;
    }

    @Override
    public Map<String, String> variables(View view) {
        Map<String, String> variables = new HashMap<>(BubblewrapLauncher.VARIABLES);
        variables.putAll(view.programs().variables());
        variables.put(
                "PATH",
                Stream.concat(
                                view.programs().searchPath().stream().map(Path::toString),
                                Stream.of(BubblewrapLauncher.PATH))
                        .collect(Collectors.joining(":")));
        return variables;
    }

    @Override
    public ProcessBuilder detached(List<String> line) {
        List<String> whole = new ArrayList<>(launcher.outside());
        whole.addAll(line);
        return HostCommand.of(whole).builder();
    }

    private List<String> entering(long network) {
        List<String> line = new ArrayList<>();
        add(line, "nsenter --target " + network + " --net --ipc --uts");
        if (!launcher.root()) {
            add(line, "--user --preserve-credentials");
        }
        line.add(launcher.program().toString());
        return line;
    }

    private List<String> holding(List<String> line) {
        add(line, "--die-with-parent --info-fd 4 --cap-drop ALL --cap-add CAP_SETPCAP");
        line.addAll(launcher.system().arguments(launcher.secrets()));
        line.addAll(List.of("--remount-ro", "/", "--chdir", "/", ScratchFolder.SHELL, "-c", HOLD));
        line.addAll(0, List.of("/bin/sh", "-c", "exec \"$@\" 4>&1", "sh"));
        return line;
    }

    /**
     * Bubblewrap follows links on the way to a mount. Where that way starts in a writable folder, it goes through a
     * file system of its own, whose mount point no process of the sandbox can replace.
     */
    private List<String> programs(ProgramFiles programs) {
        List<String> line = new ArrayList<>();
        List<String> last = new ArrayList<>();
        for (Path folder : programs.folders()) {
            if (ProgramFiles.isInWritableFolder(folder)) {
                line.addAll(List.of("--tmpfs", folder.toString()));
                last.addAll(List.of("--remount-ro", folder.toString()));
            } else {
                line.addAll(List.of("--dir", folder.toString()));
            }
        }
        programs.shown().forEach(path -> line.addAll(List.of("--ro-bind", path.toString(), path.toString())));
        programs.links()
                .forEach((link, target) -> line.addAll(List.of("--symlink", target.toString(), link.toString())));
        line.addAll(SystemFiles.covering(launcher.secrets(), programs.shown()));
        line.addAll(last);
        return line;
    }
}
