package dev.shakedown.ui.cli;

import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import java.io.PrintWriter;
import java.nio.file.Path;

/** A command's user, and their machine. */
record Terminal(Invocation invocation, StandardError messages, HostMachine host, Secrets secrets) {
    /** For results. */
    PrintWriter out() {
        return invocation.out();
    }

    void say(String text) {
        messages.say(text);
    }

    /** A path as the user gave it. */
    Path resolve(Path path) {
        return host.workingFolder().resolve(path);
    }

    /** Whether somebody is there to answer questions. */
    boolean interactive() {
        return invocation.keyboard() != null;
    }

    InterruptRouter.Registration onInterrupt(Runnable action) {
        return invocation.interrupts().register(action);
    }
}
