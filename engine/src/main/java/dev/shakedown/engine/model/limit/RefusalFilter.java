package dev.shakedown.engine.model.limit;

import java.util.LinkedHashMap;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Tells a limit from refusals that have nothing to do with load. A refused call's place goes straight to the next, so
 * a real limit refuses a run of calls. The more stray refusals there have been, the longer that run has to be.
 */
final class RefusalFilter {
    private static final double MEMORY_IN_CALLS = 1000;
    private static final double PRIOR_CALLS = 50;
    private static final double MOST_NOISE = 0.2;
    private static final int RUN_GROWTH = 28;
    private static final int FAR_BEHIND = 8;
    private static final int SHORT_RUN = 3;
    private static final double KEPT_AT_LIMIT = 0.7;
    private static final int REMEMBERED = 4096;

    private final NavigableMap<Long, CallInFlight> suspects = new TreeMap<>();
    private final LinkedHashMap<Long, Refusals> refusalsByCaller = new LinkedHashMap<>();
    private double calls;
    private double strays;
    private long successes;
    private long judged;

    private record Refusals(int count, long successesBefore) {}

    /** Probes are meant to be refused, so they say nothing about noise. */
    void sent(CallInFlight call) {
        if (!call.probe()) {
            double kept = 1 - 1 / MEMORY_IN_CALLS;
            calls = calls * kept + 1;
            strays *= kept;
        }
    }

    void succeeded(CallInFlight call) {
        successes++;
        if (!refusalsByCaller.isEmpty()) {
            refusalsByCaller.remove(call.caller());
        }
    }

    /** Whether this caller is refused again and again while others get answers, which points at its request. */
    boolean singlesOut(CallInFlight call) {
        Refusals earlier = refusalsByCaller.get(call.caller());
        int count = earlier == null ? 1 : earlier.count + 1;
        refusalsByCaller.putLast(call.caller(), new Refusals(count, successes));
        if (refusalsByCaller.size() > REMEMBERED) {
            refusalsByCaller.pollFirstEntry();
        }
        return earlier != null && count > 2 && successes > earlier.successesBefore;
    }

    /** Whether this refusal completes a run. Where there is no noise, one refused probe is enough. */
    boolean showsLimit(CallInFlight call) {
        int run = 2 + (int) (RUN_GROWTH * Math.sqrt(Math.min(MOST_NOISE, strays / (calls + PRIOR_CALLS))));
        long from = call.number() - 2L * run;
        suspects.put(call.number(), call);
        if (suspects.subMap(from, true, call.number(), true).size() >= run || (call.probe() && run == 2)) {
            suspects.clear();
            if (run > SHORT_RUN) {
                // Some of the strays were this limit's first signs.
                strays *= KEPT_AT_LIMIT;
            }
            return true;
        }
        // Suspects that the sending has left far behind were strays. They stay listed for refusals that come late.
        long behind = Math.min(from, call.number() - FAR_BEHIND);
        strays += suspects.subMap(Math.min(judged, behind), behind).values().stream()
                .filter(stray -> !stray.probe())
                .count();
        judged = Math.max(judged, behind);
        if (suspects.size() > REMEMBERED) {
            suspects.pollFirstEntry();
        }
        return false;
    }
}
