package dev.shakedown.agents;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.session.TerminalSession;
import java.util.Optional;

/** A session that has a say in how an agent works in it. Its notes come from any thread. */
public interface AgentPlace {
    /**
     * The guest, and as whom, where and with which variables the agent works in it. Empty if the agent must work from an
     * empty sandbox, with the session's tools.
     */
    Optional<TerminalSession> enter() throws InterruptedException;

    /** A folder of the guest for the agent's settings and logs, which must last while it works. */
    default String stateFolder() {
        return "/tmp/.agent";
    }

    /** Is told what the agent sends to its model and what it prints. */
    default void noteDisclosed(String text) {}

    /** The agent has called its model, and the call waits for this to return. */
    default void noteThinking() throws InterruptedException {}

    /** The agent is about to hear how a call ended, and to act on that. */
    default void noteActing() {}

    /** The simplest place. */
    record Shell(Guest guest, CommandContext contestant, String description) implements TerminalSession {}
}
