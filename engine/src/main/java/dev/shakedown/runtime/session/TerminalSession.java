package dev.shakedown.runtime.session;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;

/** A session whose shell tool runs in one guest, so that a person can have a terminal there instead. */
public interface TerminalSession {
    Guest guest();

    /** As whom, where and with which variables the contestant works now. */
    CommandContext contestant();

    /** What a model's shell tool says of the place, for an agent that brings its own. */
    String description();
}
