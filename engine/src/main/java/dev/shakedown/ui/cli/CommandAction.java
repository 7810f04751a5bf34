package dev.shakedown.ui.cli;

/** What a command does, once its arguments are parsed. */
interface CommandAction {
    /** @return an {@link ExitCode} */
    int run(Wiring wiring) throws InterruptedException;
}
