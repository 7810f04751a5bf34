package dev.shakedown.engine.check;

import dev.shakedown.spi.MachineSession;
import java.time.Duration;

/**
 * Where a check's command runs.
 *
 * @param inside whether on the contestant's own programs, where there is no {@code $HIDDEN}
 */
record CheckShell(MachineSession machine, boolean inside) {
    MachineSession.Output run(String script, String input, Duration limit) throws InterruptedException {
        return inside ? machine.run(script, input, limit) : machine.runCheck(script, input, limit);
    }

    boolean hasFixedPrograms() {
        return inside ? machine.hasFixedPrograms() : machine.checksHaveFixedPrograms();
    }
}
