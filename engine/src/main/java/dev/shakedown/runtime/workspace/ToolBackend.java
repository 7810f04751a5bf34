package dev.shakedown.runtime.workspace;

import dev.shakedown.spi.MachineSession;

/** What a model's tools act through. Each method ends the work with a fault if it is turned on what is outside /data. */
interface ToolBackend {
    /** @throws ToolError if the script passed a cap */
    MachineSession.Output execute(String script, String input) throws InterruptedException;

    /** @throws ToolError if the file cannot be read, or is too large */
    byte[] load(String path) throws InterruptedException;

    /** Makes the folders on the way too. */
    void save(String path, String text) throws InterruptedException;
}
