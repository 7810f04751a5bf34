package dev.shakedown.engine.person;

import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.spi.TrialFault;

/** Whoever sits a task in a model's place. Called on the trial's own thread. */
@FunctionalInterface
public interface Person {
    /**
     * Works on the question, and hands in an answer, which may be empty. A task asks again if it has several steps, or
     * allows repairs.
     *
     * @throws TrialAbandoned if they leave
     * @throws TrialFault if one of their calls ended the trial
     */
    String answer(PersonTurn turn) throws InterruptedException;
}
