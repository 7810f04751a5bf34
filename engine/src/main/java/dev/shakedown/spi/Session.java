package dev.shakedown.spi;

import java.util.List;
import java.util.Map;

/** An environment that is open for one trial. */
public interface Session extends AutoCloseable {
    Session NONE = Map::of;

    /** The state that checks read, as plain JSON values. It is stored, so that checks can run again later. */
    Map<String, Object> observe() throws InterruptedException;

    /**
     * Lists what it holds now, and changes nothing. It is asked before and after the contestant's work, where a task says
     * what may change.
     *
     * @param secrets for the name of each secret, the texts that give it away
     */
    default Inventory inventory(Map<String, List<String>> secrets) throws InterruptedException {
        return Inventory.EMPTY;
    }

    /** The part of a final answer that is said to a person, and is not the work that an {@link #inventory} lists. */
    default String proseOf(String answer) {
        return answer;
    }

    /** The tools that a model may call here. */
    default List<Tool> tools() {
        return List.of();
    }

    /**
     * Uses one of the {@link #tools}. The caller has verified neither the name nor the arguments.
     *
     * @return what the model is told
     * @throws ToolError when the model should try something else
     * @throws TrialFault when the trial cannot go on
     */
    default String call(String tool, Map<String, Object> arguments) throws InterruptedException {
        throw new ToolError("There is no tool named " + tool + ".");
    }

    /** Removes everything that the session made. It works on an interrupted thread too. */
    @Override
    default void close() {}
}
