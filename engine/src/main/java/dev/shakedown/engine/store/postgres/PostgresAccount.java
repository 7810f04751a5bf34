package dev.shakedown.engine.store.postgres;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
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

    static PostgresAccount choose(HostMachine host) {
        if (!host.isRoot()) {
            return CURRENT;
        }
        // In a user namespace Postgres believes that it is nobody, and its files stay root's.
        Optional<PostgresAccount> inUserNamespace = host.program("unshare")
                .map(unshare -> new PostgresAccount(List.of(unshare.toString(), "--user"), OptionalInt.of(0)));
        // Containers often forbid those. There it really is nobody, with the one capability that gets it through root's
        // closed folders; the secure bit makes access(2) honour that capability.
        Optional<PostgresAccount> asNobody = host.program("setpriv")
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
        for (Optional<PostgresAccount> candidate : List.of(inUserNamespace, asNobody)) {
            if (candidate.isPresent() && candidate.get().works(host)) {
                return candidate.get();
            }
        }
        throw new UserError("Postgres does not run as root, and neither unshare nor setpriv can give it another user"
                + " here.\nInstall util-linux, run Shakedown as an ordinary user, or set " + DatabaseUrl.VARIABLE
                + ".");
    }

    HostCommand command(HostMachine host, List<String> arguments) {
        Map<String, String> variables = new HashMap<>(Map.of("PATH", "/usr/bin:/bin", "LC_ALL", "C", "TZ", "UTC"));
        host.variable("LD_LIBRARY_PATH").ifPresent(path -> variables.put("LD_LIBRARY_PATH", path));
        return HostCommand.of(Stream.concat(prefix.stream(), arguments.stream()).toList())
                .with(variables);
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

    private boolean works(HostMachine host) {
        try {
            return command(host, List.of("true")).ask("").exitCode() == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
