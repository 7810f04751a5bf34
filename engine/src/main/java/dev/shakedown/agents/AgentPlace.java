package dev.shakedown.agents;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.session.TerminalSession;

/** A session in which an agent can work, though it has no guest that a person could use. */
public interface AgentPlace {
    /**
     * The guest, and as whom, where and with which variables the agent works in it.
     *
     * @throws TrialFault if the task needs more than a shell there
     */
    TerminalSession enter() throws InterruptedException;

    /** Is told what the agent sends to its model and what it prints, from any thread. */
    default void noteDisclosed(String text) {}

    /** The simplest place. */
    record Shell(Guest guest, CommandContext contestant) implements TerminalSession {}
}
