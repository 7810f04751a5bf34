package dev.shakedown.results.statistics;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.spi.UserError;
import java.util.ArrayList;
import java.util.List;

/** Who is measured against whom. Every factory throws a {@link UserError} if there is nothing to compare. */
public record ComparisonPairs(ComparedModel baseline, ComparedModel candidate) {
    public ComparisonPairs {
        if (baseline.key().equals(candidate.key())) {
            throw new UserError("both sides are " + baseline.fullName() + "; name two models, or two sweeps");
        }
    }

    /** Every pair of these models, or with none named of all. The earlier of a pair is its baseline. */
    public static List<ComparisonPairs> within(StoredSweep sweep, List<String> models) {
        List<ComparedModel> comparedModels = comparedModels(sweep, models);
        List<ComparisonPairs> pairings = new ArrayList<>();
        for (int first = 0; first < comparedModels.size(); first++) {
            for (ComparedModel second : comparedModels.subList(first + 1, comparedModels.size())) {
                pairings.add(new ComparisonPairs(comparedModels.get(first), second));
            }
        }
        return required(pairings, sweep);
    }

    /** Each of these models of a sweep, or with none named of all, against one baseline. */
    public static List<ComparisonPairs> against(ComparedModel baseline, StoredSweep sweep, List<String> models) {
        return required(
                comparedModels(sweep, models).stream()
                        .filter(model -> !model.key().equals(baseline.key()))
                        .map(model -> new ComparisonPairs(baseline, model))
                        .toList(),
                sweep);
    }

    /** Each model against itself in an earlier sweep. Two sweeps of one model each pair whatever its names. */
    public static List<ComparisonPairs> across(StoredSweep before, StoredSweep after, List<String> models) {
        if (models.isEmpty() && before.models().size() == 1 && after.models().size() == 1) {
            return List.of(new ComparisonPairs(new ComparedModel(before, 0), new ComparedModel(after, 0)));
        }
        List<String> names = models.isEmpty()
                ? ComparedModel.names(before).stream()
                        .filter(ComparedModel.names(after)::contains)
                        .toList()
                : models;
        if (names.isEmpty()) {
            throw new UserError("sweeps " + before.id() + " and " + after.id()
                    + " have no model in common; name each side as SWEEP:MODEL");
        }
        return names.stream()
                .distinct()
                .map(name -> new ComparisonPairs(ComparedModel.of(before, name), ComparedModel.of(after, name)))
                .toList();
    }

    private static List<ComparedModel> comparedModels(StoredSweep sweep, List<String> models) {
        return (models.isEmpty() ? ComparedModel.names(sweep) : models)
                .stream().distinct().map(name -> ComparedModel.of(sweep, name)).toList();
    }

    private static List<ComparisonPairs> required(List<ComparisonPairs> pairings, StoredSweep sweep) {
        if (pairings.isEmpty()) {
            throw new UserError("a comparison needs two models, or two sweeps; sweep " + sweep.id() + " has "
                    + String.join(", ", ComparedModel.names(sweep)));
        }
        return pairings;
    }
}
