package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.spi.Contestant;
import dev.shakedown.util.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs a sweep's contestants with those of an earlier sweep that were asked in the same way, whatever their names. */
public final class ReusedModels {
    /** They decide what a call costs and how it travels, and not what the model says. */
    private static final Set<String> IMMATERIAL =
            Set.of("provider", "price", "output_cap", "context_window", "connection", "withheld");

    private ReusedModels() {}

    /** The names of the providers' models that can take nothing from that sweep. */
    public static List<String> unmatched(List<Contestant> contestants, StoredSweep earlier) {
        Map<Integer, Integer> partners =
                partners(contestants.stream().map(StoredModel::of).toList(), earlier.models());
        return IntStream.range(0, contestants.size())
                .filter(position -> !partners.containsKey(position)
                        && !contestants.get(position).scripted())
                .mapToObj(position -> contestants.get(position).name())
                .toList();
    }

    /** By position. Namesakes pair first, and no earlier model serves two, whose rows would then be copies of each other. */
    static Map<Integer, Integer> partners(List<StoredModel> models, List<StoredModel> earlier) {
        Map<Integer, Integer> partners = new HashMap<>();
        for (boolean byName : List.of(true, false)) {
            for (int own = 0; own < models.size(); own++) {
                for (int other = 0; other < earlier.size() && !partners.containsKey(own); other++) {
                    StoredModel model = models.get(own);
                    if (!partners.containsValue(other)
                            && (model.name().equals(earlier.get(other).name()) || (!byName && !model.scripted()))
                            && isAskedAlike(model, earlier.get(other))) {
                        partners.put(own, other);
                    }
                }
            }
        }
        return partners;
    }

    static boolean isAskedAlike(StoredModel one, StoredModel other) {
        return one.scripted() == other.scripted()
                && Json.writeSorted(material(one.settings())).equals(Json.writeSorted(material(other.settings())));
    }

    /** A model's own cap may be looked up in one sweep and not in the next, and only bears on replies that it cut off. */
    static boolean hasSameCap(StoredModel one, StoredModel other) {
        return Json.writeSorted(one.settings().getOrDefault("output_cap", 0))
                .equals(Json.writeSorted(other.settings().getOrDefault("output_cap", 0)));
    }

    /** Settings nest where other models help. Parameters count whole, since a body may have keys of any name. */
    private static Map<String, @Nullable Object> material(Map<?, ?> settings) {
        Map<String, @Nullable Object> kept = new HashMap<>();
        settings.forEach((key, value) -> {
            if (key.equals("connection") && value instanceof Map<?, ?> connection) {
                kept.put("base_url", connection.get("base_url"));
            } else if (!IMMATERIAL.contains(key.toString())) {
                kept.put(
                        key.toString(),
                        value instanceof Map<?, ?> inner && !key.equals("params") ? material(inner) : value);
            }
        });
        return kept;
    }
}
