package dev.shakedown.results.statistics;

import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.util.List;

/** One side of a comparison: a model, by its position in a sweep. */
public record ComparedModel(StoredSweep sweep, int position) {
    /** @throws UserError if the sweep has no such model */
    public static ComparedModel of(StoredSweep sweep, String model) {
        List<String> names = names(sweep);
        if (!names.contains(model)) {
            throw new UserError("sweep " + sweep.id() + " has no model '" + model + "'" + Texts.suggest(model, names));
        }
        return new ComparedModel(sweep, names.indexOf(model));
    }

    static List<String> names(StoredSweep sweep) {
        return sweep.models().stream().map(StoredModel::name).toList();
    }

    public StoredModel model() {
        return sweep.models().get(position);
    }

    /** Tells it from every other side. An archive and the sweep that it was made from share an id. */
    String key() {
        return sweep.number() + ":" + position;
    }

    /** As {@code SWEEP:MODEL}. */
    public String fullName() {
        return sweep.id() + ":" + model().name();
    }
}
