package dev.shakedown.agents;

import dev.shakedown.spi.HostMount;
import java.util.List;

/** What an agent brings into a guest. Thread-safe. */
interface AgentFiles {
    /** @param version changes whenever the files do */
    record Installed(List<HostMount> mounts, String version) {}

    /**
     * Does its work once.
     *
     * @throws UserError if they cannot be had
     */
    Installed install() throws InterruptedException;
}
