package dev.shakedown.plugin;

import java.util.function.Consumer;

/** A command of a plug-in's own. Picocli's annotations give its name, arguments and help, with examples as the footer. */
public interface PluginCommand {
    /**
     * @param results takes lines for standard output
     * @param progress takes lines for standard error
     * @throws UserError if it fails
     */
    void run(Consumer<String> results, Consumer<String> progress) throws InterruptedException;
}
