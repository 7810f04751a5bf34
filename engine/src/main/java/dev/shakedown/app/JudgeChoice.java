package dev.shakedown.app;

import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides which model judges a sweep. */
public final class JudgeChoice {
    private JudgeChoice() {}

    /**
     * @param contestants none when tasks are only being proven
     * @return null if no task needs a judge, or if none is configured and either only scripts take part or the tasks can
     *     do without
     */
    public static @Nullable Contestant choose(
            Contestants models, List<Task> tasks, List<Contestant> contestants, boolean priced)
            throws InterruptedException {
        Optional<Task> judged =
                tasks.stream().filter(task -> task.judgedChecks() > 0).findFirst();
        boolean judgeHelps = !contestants.isEmpty() && tasks.stream().anyMatch(task -> task.judgeCalls() > 0);
        if (judged.isEmpty() && !judgeHelps) {
            return null;
        }
        Contestant configured = models.judge(priced);
        if (configured != null) {
            requireReal(configured);
            requireImpartial(configured, contestants);
            return configured;
        }
        if (judged.isEmpty()) {
            return null;
        }
        List<Contestant> real = real(contestants);
        if (real.size() > 1) {
            throw new UserError(
                    "task '" + judged.get().id()
                            + "' needs a judge, and the sweep has several models; name another model as 'judge' in the configuration, or leave the task out");
        }
        if (real.isEmpty()) {
            return null;
        }
        Contestant only = real.getFirst();
        return only.modelName().equals(only.name())
                ? only
                : models.named(List.of(only.modelName()), priced).getFirst();
    }

    /**
     * @param judgeName null for the configured one
     * @param ranked the positions of the sweep's models that it is to rank
     */
    public static Contestant forRanking(Contestants known, @Nullable String judgeName, StoredSweep sweep, BitSet ranked)
            throws InterruptedException {
        Contestant judge = judgeName == null
                ? known.judge(true)
                : known.named(List.of(judgeName), true).getFirst();
        if (judge == null) {
            throw new UserError("name a judge with --judge, or as 'judge' in the configuration");
        }
        requireReal(judge);
        if (ranked.stream()
                .anyMatch(model ->
                        StoredModel.isSameModel(sweep.models().get(model).name(), judge.name()))) {
            throw new UserError(
                    "'" + judge.name()
                            + "' would judge both itself and its rivals; name another with --judge, or leave it out of --models");
        }
        return judge;
    }

    /** Models favour their own answers, so one may judge itself only where it has no rival. */
    static void requireImpartial(@Nullable Contestant judge, List<Contestant> contestants) {
        List<String> names =
                real(contestants).stream().map(Contestant::modelName).toList();
        if (judge != null
                && names.size() > 1
                && names.stream().anyMatch(name -> StoredModel.isSameModel(name, judge.name()))) {
            throw new UserError(
                    "'" + judge.name()
                            + "' would judge both itself and its rivals; to compare them, start a sweep whose 'judge' in the configuration is none of them");
        }
    }

    private static void requireReal(Contestant judge) {
        if (judge.scripted()) {
            throw new UserError("'" + judge.name() + "' is scripted, so it cannot be the judge");
        }
    }

    private static List<Contestant> real(List<Contestant> contestants) {
        return contestants.stream().filter(contestant -> !contestant.scripted()).toList();
    }
}
