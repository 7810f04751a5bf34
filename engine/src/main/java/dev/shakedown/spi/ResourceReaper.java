package dev.shakedown.spi;

import java.io.IOException;

/** Removes one kind of outside resource after its owner died. A resource that is already gone is no error. */
@FunctionalInterface
public interface ResourceReaper {
    void remove(String handle) throws IOException, InterruptedException;
}
