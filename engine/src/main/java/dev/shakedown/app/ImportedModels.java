package dev.shakedown.app;

import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * A stored model says where its calls go, and which variable holds the key to send there. An archive may be anybody's, so
 * an imported sweep calls a model only if this machine's configuration says the same of it.
 */
final class ImportedModels {
    private static final List<String> DESTINATION = List.of("base_url", "api_key_env", "headers", "ca_file");

    private ImportedModels() {}

    /** @throws UserError if the sweep is imported, and the model is not this machine's */
    static void requireOwn(Contestants models, StoredSweep sweep, StoredModel model) throws InterruptedException {
        if (!sweep.imported()) {
            return;
        }
        Contestants keyless = models.keyless();
        String stored = destination(keyless.restore(model, false));
        try {
            if (stored.equals(
                    destination(keyless.named(List.of(model.name()), false).getFirst()))) {
                return;
            }
        } catch (UserError e) {
            throw new UserError(refusal(sweep, model) + ": " + e.getMessage(), e);
        }
        throw new UserError(refusal(sweep, model) + "; 'shakedown report " + sweep.id() + " --format json' shows them");
    }

    private static String refusal(StoredSweep sweep, StoredModel model) {
        return "sweep " + sweep.id() + " was imported, so it calls '" + model.name()
                + "' only if the configuration here has that model with the same server and key variables";
    }

    private static String destination(Contestant contestant) {
        JsonNode settings = Json.MAPPER.readTree(Json.writeSorted(contestant.settings()));
        return settings.has("connection")
                ? DESTINATION.stream().map(settings::findValues).toList().toString()
                : settings.toString();
    }
}
