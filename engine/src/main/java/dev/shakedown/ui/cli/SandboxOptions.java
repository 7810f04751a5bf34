package dev.shakedown.ui.cli;

import picocli.CommandLine.Option;

/** Whether code from models runs in the sandbox. */
final class SandboxOptions {
    @Option(
            names = "--unsafe-no-sandbox",
            description = "Run code from models with your own rights. Only for a machine that you can throw away.")
    private boolean unsafe;

    boolean sandboxed() {
        return !unsafe;
    }
}
