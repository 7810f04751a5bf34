package dev.shakedown.runtime.bubblewrap;

import dev.shakedown.runtime.programs.ProgramFiles;
import dev.shakedown.spi.TrialFault;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;

/** Tries whether a program can join a lasting sandbox on this machine. */
final class GuestProbe {
    private static final int NOBODY = 65534;

    /** Any folder that is always there will do, since the program is never released. */
    private static final Path FOLDER = Path.of("/usr/sbin");

    private GuestProbe() {}

    /** @throws TrialFault if it cannot */
    static void run(GuestLauncher launcher, boolean root) throws InterruptedException {
        CommandLauncher.Place place =
                new CommandLauncher.Place(FOLDER, FOLDER, root ? OptionalInt.of(NOBODY) : OptionalInt.empty());
        try (GuestNamespaces namespaces = new GuestNamespaces(launcher)) {
            namespaces
                    .open(false, place)
                    .join(new GuestLauncher.View(place, ProgramFiles.NONE, List.of(), true), List.of("true"));
        }
    }
}
