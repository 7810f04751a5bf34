package dev.shakedown.runtime.session;

import dev.shakedown.spi.Environment;

/** An environment that a script sets up in a guest, so that a task which needs one of its tasks can do the same. */
public interface ScriptedEnvironment extends Environment {
    GuestOptions options();
}
