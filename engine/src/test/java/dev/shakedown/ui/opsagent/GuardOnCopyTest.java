package dev.shakedown.ui.opsagent;

import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The guard on a private copy, as wherever an overlay cannot be mounted. */
class GuardOnCopyTest extends GuardContract {
    /** A bubblewrap from before overlays. */
    @Override
    void prepare(Path folder) throws IOException {
        Path real = new HostMachine(System.getenv(), folder).program("bwrap").orElseThrow();
        Path older =
                Files.writeString(Files.createDirectory(folder.resolve("bin")).resolve("bwrap"), """
                #!/bin/sh
                case " $* " in *" --overlay "*) echo 'bwrap: Unknown option --overlay-src' >&2 && exit 1 ;; esac
                exec '%s' "$@"
                """.formatted(real));
        UntrustedTrees.setMode(older, 0755);
        agent.environment.compute("PATH", (name, path) -> older.getParent() + ":" + path);
    }
}
