package dev.shakedown.engine.model.limit;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.TreeSet;

/** One-call trials, a retrying client and a provider around an {@link AdmissionControl}, on a fake clock. */
final class LimiterSimulation {
    private static final int MOST_ATTEMPTS = 30;

    private final Queue<Event> events =
            new PriorityQueue<>(Comparator.comparingDouble(Event::time).thenComparingLong(Event::order));
    private final NavigableSet<Integer> waiting = new TreeSet<>();
    private final Map<Integer, Integer> attempts = new HashMap<>();
    private final Work work;
    private final AdmissionControl admission;
    private final SimulatedProvider provider;
    private final Random random;
    private double now;
    private double alarm = Double.POSITIVE_INFINITY;
    private long scheduled;
    private int started;
    private int serving;
    private int peak;
    private int answered;
    private int refused;
    private double lastAnswerAt;

    /**
     * @param offered the trials under way at once
     * @param latency the mean, in seconds
     * @param spread the standard deviation of the latency's logarithm
     * @param retryAfter the hint on every refusal, or zero
     * @param lag the mean of a further random delay each way, as on a busy machine
     */
    record Work(int trials, int offered, double latency, double spread, double retryAfter, double lag) {
        Work(int trials, int offered, double latency, double spread, double retryAfter) {
            this(trials, offered, latency, spread, retryAfter, 0);
        }
    }

    record Result(int answered, int refused, double seconds, int peak) {
        double rate() {
            return answered / seconds;
        }

        double refusedShare() {
            return refused / (double) (answered + refused);
        }
    }

    private record Event(double time, long order, Runnable action) {}

    private LimiterSimulation(DeclaredLimits limits, SimulatedProvider provider, Work work, long seed) {
        this.work = work;
        this.provider = provider;
        admission = new AdmissionControl(limits);
        random = new Random(seed);
    }

    static Result run(DeclaredLimits limits, SimulatedProvider provider, Work work, long seed) {
        return new LimiterSimulation(limits, provider, work, seed).run();
    }

    private Result run() {
        for (int i = 0; i < work.offered; i++) {
            startTrial();
        }
        while (!events.isEmpty()) {
            Event event = events.remove();
            now = event.time;
            event.action.run();
            dispatch();
        }
        return new Result(answered, refused, lastAnswerAt, peak);
    }

    private void startTrial() {
        if (started < work.trials) {
            int trial = started++;
            after(0.005 * random.nextDouble(), () -> acquire(trial));
        }
    }

    private void acquire(int trial) {
        if (waiting.isEmpty() && admission.opening(now, 1).time() <= now) {
            send(trial, false);
        } else {
            waiting.add(trial);
        }
    }

    private void dispatch() {
        while (!waiting.isEmpty()) {
            double opening = admission.opening(now, 1).time();
            if (opening > now) {
                if (opening < alarm) {
                    alarm = opening;
                    after(opening - now + 0.001 * random.nextDouble(), () -> alarm = Double.POSITIVE_INFINITY);
                }
                return;
            }
            send(admission.prefersNewestCall() ? waiting.removeLast() : waiting.removeFirst(), true);
        }
    }

    /** The journal's write and the network put 5 to 10 ms between a permit and the provider. */
    private void send(int trial, boolean waited) {
        CallInFlight call = admission.send(now, 1, trial, waited);
        after(0.005 + 0.005 * random.nextDouble() + lag(), () -> {
            if (provider.accepts(now, serving, trial)) {
                serve(call);
            } else {
                after(0.002 + lag(), () -> refuse(call, trial));
            }
        });
    }

    private void serve(CallInFlight call) {
        peak = Math.max(peak, ++serving);
        after(work.latency * Math.exp(work.spread * (random.nextGaussian() - work.spread / 2)), () -> {
            serving--;
            after(0.002 + lag(), () -> {
                admission.succeeded(call, now, 1);
                answered++;
                lastAnswerAt = now;
                startTrial();
            });
        });
    }

    private void refuse(CallInFlight call, int trial) {
        refused++;
        admission.throttled(call, now, work.retryAfter);
        int attempt = attempts.merge(trial, 1, Integer::sum);
        if (attempt == MOST_ATTEMPTS) {
            startTrial();
        } else {
            double backoff = Math.min(8, 0.25 * Math.pow(2, attempt)) * (0.5 + random.nextDouble() / 2);
            after(work.retryAfter > 0 ? work.retryAfter : backoff, () -> acquire(trial));
        }
    }

    private double lag() {
        return work.lag == 0 ? 0 : work.lag * random.nextExponential();
    }

    private void after(double seconds, Runnable action) {
        events.add(new Event(now + seconds, scheduled++, action));
    }
}
