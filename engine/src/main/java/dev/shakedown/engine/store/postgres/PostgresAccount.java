package dev.shakedown.engine.store.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * The identity that Postgres runs under. It refuses to be root, so root lends it another.
 *
 * @param prefix goes before each command
 * @param owner the user id that must own the data folder, if that is not ours
 */
record PostgresAccount(List<String> prefix, OptionalInt owner) {
    static final PostgresAccount CURRENT = new PostgresAccount(List.of(), OptionalInt.empty());

    private static final int NOBODY = 65_534;

    static PostgresAccount choose(HostMachine host) throws InterruptedException {
        if (!host.isRoot()) {
            return CURRENT;
        }
        // In a user namespace Postgres believes that it is nobody, and its files stay root's.
        Optional<PostgresAccount> disguised = host.program("unshare")
                .map(unshare -> new PostgresAccount(List.of(unshare.toString(), "--user"), OptionalInt.of(0)));
        // Containers often forbid those. There it really is nobody, with the one capability that gets it through root's
        // closed folders; the secure bit makes access(2) honour that capability.
        Optional<PostgresAccount> demoted = host.program("setpriv")
                .map(setpriv -> new PostgresAccount(
                        List.of(
                                setpriv.toString(),
                                "--reuid=" + NOBODY,
                                "--regid=" + NOBODY,
                                "--clear-groups",
                                "--securebits=+no_setuid_fixup",
                                "--inh-caps=+dac_override",
                                "--ambient-caps=+dac_override"),
                        OptionalInt.of(NOBODY)));
        for (Optional<PostgresAccount> candidate : List.of(disguised, demoted)) {
            if (candidate.isPresent() && candidate.get().works(host)) {
                return candidate.get();
            }
        }
        throw new UserError("Postgres does not run as root, and neither unshare nor setpriv can give it another user"
                + " here.\nInstall util-linux, run Shakedown as an ordinary user, or set " + DatabaseUrl.VARIABLE
                + ".");
    }

    /** A command with none of the engine's environment or streams. Its errors are merged into its output. */
    ProcessBuilder command(HostMachine host, List<String> arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(prefix.stream(), arguments.stream()).toList())
                .directory(new File("/"))
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true);
        Map<String, String> environment = builder.environment();
        environment.clear();
        environment.put("PATH", "/usr/bin:/bin");
        environment.put("LC_ALL", "C");
        environment.put("TZ", "UTC");
        host.variable("LD_LIBRARY_PATH").ifPresent(path -> environment.put("LD_LIBRARY_PATH", path));
        return builder;
    }

    /** Gives a data folder to this account. The folder itself goes last, so a crash leaves the job to do again. */
    void adopt(Path folder) throws IOException {
        if (owner.isEmpty() || Files.getAttribute(folder, "unix:uid").equals(owner.getAsInt())) {
            return;
        }
        for (Path path : ClusterFolder.deepestFirst(folder)) {
            Files.setAttribute(path, "unix:uid", owner.getAsInt(), LinkOption.NOFOLLOW_LINKS);
        }
    }

    /** Reads to the end of a process's output. */
    static String output(Process process) throws IOException {
        try (InputStream stream = process.getInputStream()) {
            return new String(stream.readAllBytes(), UTF_8).strip();
        }
    }

    private boolean works(HostMachine host) throws InterruptedException {
        try {
            Process process = command(host, List.of("true"))
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            return process.waitFor() == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
