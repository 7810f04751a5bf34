package dev.shakedown.benchmarks.dataops.endpoint;

import dev.shakedown.agents.gateway.ModelGateway;
import dev.shakedown.benchmarks.dataops.DataOpsOptions;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import java.util.Optional;

/** A trial in which an outside agent is ready for its task. */
interface AgentSession extends MachineSession {
    DataOpsOptions options();

    /** The prompt, with the places that it names put as this agent reaches them. */
    String localize(String prompt);

    /** @throws TrialFault if no response comes */
    AgentClient.Response post(String task) throws InterruptedException;

    /** Present if the agent calls its model through it. */
    default Optional<ModelGateway> gateway() {
        return Optional.empty();
    }
}
