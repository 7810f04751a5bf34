package dev.shakedown.spi;

import java.util.List;
import java.util.Map;

/** A server that a task names, whose tools a contestant gets beside its environment's. Thread-safe. */
public interface ToolServer {
    String name();

    /** @throws UserError before any model is called, if no trial could start it */
    default void prepare() throws InterruptedException {}

    /** @throws TrialFault if it does not start or answer */
    Connection connect(Trial trial, Session session) throws InterruptedException;

    /** One trial's use of the server. It takes one call at a time, and its methods are as a {@link Session}'s. */
    interface Connection extends AutoCloseable {
        List<Tool> tools();

        /** What the server tells a model of itself. It may be empty. */
        String instructions();

        String call(String tool, Map<String, Object> arguments) throws InterruptedException;

        @Override
        void close();
    }
}
