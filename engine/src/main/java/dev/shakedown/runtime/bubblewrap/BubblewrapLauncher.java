package dev.shakedown.runtime.bubblewrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.Agent;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.JarResources;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Confines a command with bubblewrap.
 *
 * @param filter the file of the {@link SyscallFilter}
 * @param secrets what must stay hidden even among the system's files
 */
record BubblewrapLauncher(
        Path program,
        Path filter,
        SystemFiles system,
        Collection<Path> secrets,
        CommandLimits limits,
        boolean root,
        Set<Extra> extras)
        implements CommandLauncher {
    static final String PATH = "/usr/bin:/usr/sbin:/bin:/sbin";
    static final Map<String, String> VARIABLES =
            Map.of("PATH", PATH, "HOME", "/tmp", "TMPDIR", "/tmp", "LANG", "C.UTF-8");

    private static final int NOBODY = 65534;
    private static final String OWNED = JarResources.text(BubblewrapLauncher.class, "owned.txt");

    /** Its own session keeps the terminal and Ctrl-C away, and the kernel picks it first when memory runs out. */
    private static final String OUTSIDE =
            "{ echo 1000 >/proc/self/oom_score_adj; } 2>/dev/null; exec setsid \"$@\" 3<\"$0\"";

    /**
     * The sandbox's first process. Bubblewrap's own would outlive the launcher for a moment; when this one is gone, so
     * is every process that could still change a file.
     */
    private static final String INIT = "\"$@\"; exit";

    /** What confinement does not depend on, and a container may forbid. Podman forbids both. */
    enum Extra {
        PROC,
        HOST_NAME;

        /** The best first. */
        static final List<Set<Extra>> CHOICES =
                List.of(Set.of(PROC, HOST_NAME), Set.of(PROC), Set.of(HOST_NAME), Set.of());
    }

    @Override
    public ProcessBuilder prepare(SandboxCommand command, @Nullable Place place) throws IOException {
        int user = place == null ? NOBODY : place.user().orElse(NOBODY);
        List<String> line = new ArrayList<>();
        for (SandboxMount mount : command.mounts()) {
            SandboxMount.Overlay overlay = mount.overlay();
            if (root && overlay != null) {
                add(line, "/usr/bin/unshare --mount --propagation private /bin/sh -c");
                line.addAll(List.of(OWNED, "sh", overlay.beneath().toString(), user + ":" + user));
            }
        }
        line.addAll(outside());
        line.add(program.toString());
        add(line, "--die-with-parent --as-pid-1 --seccomp 3");
        add(line, "--unshare-pid --unshare-net --unshare-ipc --unshare-uts --unshare-cgroup-try");
        add(
                line,
                root
                        ? "--cap-drop ALL --cap-add CAP_SETUID --cap-add CAP_SETGID --cap-add CAP_SETPCAP"
                        : "--unshare-user");
        if (extras.contains(Extra.HOST_NAME)) {
            add(line, "--hostname sandbox");
        }
        List<SandboxMount> mounts = new ArrayList<>(command.mounts());
        if (command.bridge() != null) {
            mounts.add(command.bridge().mount());
        }
        line.addAll(files(mounts, place, List.of()));
        Map<String, String> variables = new TreeMap<>(VARIABLES);
        variables.putAll(command.variables());
        variables.forEach((name, value) -> line.addAll(List.of("--setenv", name, value)));

        line.addAll(List.of("/bin/sh", "-c", INIT, "sh"));
        if (root) {
            add(line, "setpriv --reuid " + user + " --regid " + user);
            add(line, "--clear-groups --bounding-set -all --inh-caps -all --no-new-privs");
        }
        line.addAll(List.of("/bin/sh", "-c", inside(command, place != null), "sh"));
        line.addAll(command.arguments());

        return HostCommand.of(line).builder();
    }

    @Override
    public GuestLauncher forGuests() {
        return new BubblewrapGuestLauncher(this);
    }

    /** Goes before a command line, which then finds the filter at descriptor 3. */
    List<String> outside() {
        return List.of("/bin/sh", "-c", OUTSIDE, filter.toString());
    }

    /**
     * The arguments that make a sandbox's file system.
     *
     * @param programs more of them, for the user's programs
     */
    List<String> files(List<SandboxMount> mounts, @Nullable Place place, List<String> programs) {
        List<String> line = new ArrayList<>();
        // Folders that bubblewrap makes on the way to a mount would be closed to other users.
        add(line, "--dir /usr --dir /usr/share --dir /etc --dir /run --dir /opt --dev /dev");
        if (extras.contains(Extra.PROC)) {
            add(line, "--proc /proc");
        }
        line.addAll(system.arguments(secrets));
        List<SandboxMount> all = new ArrayList<>(mounts);
        if (place != null) {
            all.add(SandboxMount.writable(place.work(), "/work"));
            all.add(SandboxMount.writable(place.temporary(), "/tmp"));
            all.add(SandboxMount.writable(place.temporary(), "/dev/shm"));
        }
        for (SandboxMount mount : all) {
            Path above = Path.of(mount.target()).getParent();
            if (above != null
                    && above.getNameCount() > 0
                    && (mount.writable() || above.toString().equals(Agent.Folder.PROGRAMS))) {
                line.addAll(List.of("--dir", above.toString()));
            }
            line.addAll(arguments(mount));
        }
        line.addAll(programs);
        add(line, "--remount-ro /dev --remount-ro / --chdir /");
        return line;
    }

    /** A script that sets the kernel's limits. They lie above the caps, and apply between two measurements. */
    String kernelLimits() {
        int processes = 2 * limits.processes();
        return String.join(
                " && ",
                "umask 022 && ulimit -c 0",
                lower("-d " + 4 * limits.memory() / 1024),
                lower("-f " + (limits.disk() / 512 + 1)),
                // Bash and dash name this limit differently.
                lower("-u " + processes),
                lower("-p " + processes));
    }

    /** In a user namespace, the owner of a folder may read it whatever its mode. */
    @Override
    public long measureLocked(Path folder) throws InterruptedException {
        List<String> line = new ArrayList<>(List.of(program.toString()));
        add(line, "--unshare-user --cap-add CAP_DAC_READ_SEARCH");
        line.addAll(system.arguments(List.of()));
        line.addAll(List.of("--ro-bind", folder.toString(), "/measured", "du", "-sk", "/measured"));
        try {
            Process du = HostCommand.of(line)
                    .builder()
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            du.waitFor();
            try (InputStream output = du.getInputStream()) {
                Matcher size = Pattern.compile("\\d+").matcher(new String(output.readAllBytes(), UTF_8));
                return size.lookingAt() ? Long.parseLong(size.group()) * 1024 : 0;
            }
        } catch (IOException e) {
            throw SandboxFolder.lost(e);
        }
    }

    private List<String> arguments(SandboxMount mount) {
        String source = mount.source().toString();
        SandboxMount.Overlay overlay = mount.overlay();
        return overlay == null
                ? List.of(mount.writable() ? "--bind" : "--ro-bind", source, mount.target())
                : List.of(
                        "--overlay-src",
                        overlay.beneath().resolve(root ? "owned" : "").toString(),
                        "--overlay",
                        source,
                        overlay.work().toString(),
                        mount.target());
    }

    private String inside(SandboxCommand command, boolean hasPlace) {
        StringJoiner script = new StringJoiner(" && ").add(kernelLimits());
        if (hasPlace) {
            script.add("cd /work");
        }
        if (command.bridge() != null) {
            script.add(command.bridge().script());
        }
        return script.add(HANDSHAKE).toString();
    }

    /** A limit that cannot be set is already lower. */
    private static String lower(String limit) {
        return "{ ulimit " + limit + " 2>/dev/null || :; }";
    }

    static void add(List<String> line, String words) {
        Collections.addAll(line, words.split(" ", -1));
    }
}
