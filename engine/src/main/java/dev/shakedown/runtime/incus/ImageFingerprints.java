package dev.shakedown.runtime.incus;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** What each image's name stands for. It is looked up once, so that an alias that moves cannot change a sweep. */
public final class ImageFingerprints {
    public static final String DEFAULT = "shakedown-debian";

    private record Key(String host, String image, boolean vm) {}

    private final Map<Key, String> fingerprints = new ConcurrentHashMap<>();

    /** @throws TrialFault if the host lacks the image */
    public String fingerprint(IncusServer server, InstanceSpecification specification) throws InterruptedException {
        Key key = new Key(server.name(), specification.image(), specification.vm());
        String known = fingerprints.get(key);
        if (known != null) {
            return known;
        }
        String found = lookUp(server, specification);
        return requireNonNullElse(fingerprints.putIfAbsent(key, found), found);
    }

    /** @param name an alias, or a fingerprint */
    static Optional<JsonNode> find(IncusApi api, String name) throws InterruptedException {
        String target = api.find("/images/aliases/" + IncusApi.escape(name))
                .map(alias -> alias.path("target").asString(""))
                .orElse(name);
        return target.matches("[0-9a-f]{12,64}") ? api.find("/images/" + target) : Optional.empty();
    }

    private static String lookUp(IncusServer server, InstanceSpecification specification) throws InterruptedException {
        String name = specification.image();
        JsonNode image = find(server.api(), name)
                .orElseThrow(() -> new TrialFault(
                        FailureCause.SETUP_FAILED,
                        "the Incus host '" + server.name() + "' has no image '" + name + "'; run 'shakedown image"
                                + (name.equals(DEFAULT) ? "'" : " --alias " + name + " FILE'")));
        String type = image.path("type").asString("");
        if (!type.equals(InstanceSpecification.type(specification.vm()))) {
            throw new TrialFault(
                    FailureCause.SETUP_FAILED,
                    "the image '" + name + "' on '" + server.name() + "' is for a " + type + ", not a "
                            + InstanceSpecification.type(specification.vm()));
        }
        return image.path("fingerprint").asString("");
    }
}
