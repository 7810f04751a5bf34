package dev.shakedown.agents.gateway;

import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.ModelProtocol;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The model behind a gateway.
 *
 * @param id as its provider knows it
 * @param protocols the APIs in which it takes calls
 */
public record GatewayModel(String name, String id, List<ModelProtocol> protocols) {
    public static GatewayModel of(String name, Contestant model) {
        return new GatewayModel(name, String.valueOf(model.settings().get("id")), model.protocols());
    }

    /** As in "'small' takes only openai and gemini". */
    public String describeProtocols() {
        return "'" + name + "' takes only "
                + protocols.stream().map(ModelProtocol::label).collect(Collectors.joining(", "));
    }
}
