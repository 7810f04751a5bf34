package dev.shakedown.runtime.oci;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.HostMachine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Where Docker's API is served on this machine. */
sealed interface EngineAddress permits EngineAddress.UnixSocket, PodmanService {
    /** The same in every process that reaches the same containers in the same way. */
    String name();

    /** @throws TrialFault if it cannot be served */
    Path socket() throws InterruptedException;

    record UnixSocket(Path socket) implements EngineAddress {
        @Override
        public String name() {
            return socket.toString();
        }
    }

    /**
     * Best first. A variable names the only candidate, so that an engine which was asked for never gives way to another.
     *
     * @throws TrialFault if there is none
     */
    static List<EngineAddress> candidates(HostMachine host) {
        for (String variable : List.of("DOCKER_HOST", "CONTAINER_HOST")) {
            String named = host.variable(variable).orElse("");
            if (named.startsWith("unix://")) {
                return List.of(new UnixSocket(host.workingFolder().resolve(named.substring("unix://".length()))));
            }
            if (!named.isEmpty()) {
                throw new TrialFault(
                        FailureCause.UNSUPPORTED, variable + " must name a socket of this machine, as unix:///PATH");
            }
        }
        List<Path> sockets = new ArrayList<>();
        host.variable("XDG_RUNTIME_DIR").map(Path::of).ifPresent(folder -> {
            sockets.add(folder.resolve("docker.sock"));
            sockets.add(folder.resolve("podman/podman.sock"));
        });
        sockets.add(host.userHome().resolve(".docker/run/docker.sock"));
        sockets.add(Path.of("/var/run/docker.sock"));
        List<EngineAddress> found = new ArrayList<>();
        sockets.stream().filter(Files::exists).map(UnixSocket::new).forEach(found::add);
        host.program("podman").ifPresent(program -> found.add(new PodmanService(program, host)));
        if (found.isEmpty()) {
            throw new TrialFault(
                    FailureCause.UNSUPPORTED,
                    "it needs Docker or podman. To install podman, run: scripts/setup --containers");
        }
        return found;
    }
}
