package dev.shakedown.benchmarks.dataops.endpoint;

import dev.shakedown.benchmarks.dataops.DataOpsOptions;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;

/** A trial in which an outside agent is ready for its task. */
interface AgentSession extends MachineSession {
    DataOpsOptions options();

    /** The prompt, with the places that it names put as this agent reaches them. */
    String localize(String prompt);

    /** @throws TrialFault if no response comes */
    AgentClient.Response post(String task) throws InterruptedException;
}
