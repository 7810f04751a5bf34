package dev.shakedown.agents;

import dev.shakedown.agents.gateway.GatewayModel;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import io.vertx.core.Vertx;
import java.util.function.Supplier;

/** An agent with its model, and what it takes to run it. It is shared by trials. */
record AgentProgram(
        AgentProfile profile, AgentFiles files, GatewayModel model, Sandbox sandbox, Supplier<Vertx> vertx) {}
