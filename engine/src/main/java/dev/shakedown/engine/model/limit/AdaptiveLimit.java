package dev.shakedown.engine.model.limit;

import org.jspecify.annotations.Nullable;

/**
 * Finds an undeclared limit from refusals alone; latency says little, as it mostly follows the length of the answer.
 * It cannot know whether the provider counts calls in flight or calls a second, so it keeps a {@link ConcurrencyWindow} and a
 * {@link SendingRate}. Whichever of them is not the real limit stops being blamed, and grows out of the way.
 */
final class AdaptiveLimit {
    /** Timers fire late. Sending may catch up by this much. */
    private static final double SLACK = 0.003;

    private static final double RAMP_GAIN = 1.5;
    private static final double ASSUMED_LATENCY = 0.5;
    private static final double LATENCY_WEIGHT = 0.1;
    private static final double LEAST_PAUSE = 0.005;
    private static final double MOST_PAUSE = 10;
    private static final double MOST_HINT = 60;
    private static final int BACK_OFF_PARTS = 16;
    private static final int MOST_VACANCIES = 4;
    private static final int CLOSURES_BEFORE_HINT = 4;

    private final ConcurrencyWindow window;
    private final SendingRate pace = new SendingRate();
    private final RefusalFilter filter = new RefusalFilter();
    private RateSample sample = new RateSample(0);
    private @Nullable Cut cut;
    private boolean ramping;
    private boolean answered;
    private double latency = ASSUMED_LATENCY;
    private long sent;
    private long firstSinceCut;
    private double lastSentAt;
    private double nextAt;
    private double pausedUntil;
    private double pause;
    private int closures;
    private int collisionLevel;
    private int vacancies;

    /** The last cut: the sample that it ended, and what it lowered. */
    private record Cut(RateSample sample, boolean window, boolean pace) {}

    AdaptiveLimit(@Nullable Integer maxConcurrency) {
        window = new ConcurrencyWindow(maxConcurrency);
        ramping = maxConcurrency == null;
    }

    int limit() {
        return window.limit();
    }

    /** The rate that was learnt from refusals; infinite if there is none. */
    double rate() {
        return pace.rate();
    }

    /** Whether to try a junior call next: the senior ones that keep being refused may be the trouble themselves. */
    boolean prefersNewestCall() {
        return closures % 2 == 1 && sample.accepted() == 0;
    }

    double nextAt() {
        return vacancies > 0 ? 0 : nextAt;
    }

    double pausedUntil() {
        return pausedUntil;
    }

    /** @param waited false if the call came when it could go, so the time before it was idle and is not measured */
    CallInFlight send(double now, long tokens, long caller, int level, boolean waited) {
        double gap = gap();
        sample.extend(Math.min(now - lastSentAt, waited ? Double.POSITIVE_INFINITY : gap));
        lastSentAt = now;
        boolean paced = waited && now - nextAt < SLACK + gap / 4;
        boolean probe = (paced && pace.probing()) || window.probedAt(level);
        if (paced) {
            pace.heldBack();
        }
        if (vacancies > 0) {
            vacancies--;
        } else {
            nextAt = Math.max(nextAt, now - SLACK) + gap;
        }
        CallInFlight call = new CallInFlight(sent++, caller, now, tokens, level, sample.send(level), probe, sample);
        filter.sent(call);
        return call;
    }

    void succeeded(CallInFlight call, double now) {
        latency += (now - call.sentAt() - latency) * (answered ? LATENCY_WEIGHT : 1);
        answered = true;
        window.succeeded(call);
        filter.succeeded(call);
    }

    /** @param inFlight without the refused call */
    void throttled(CallInFlight call, double now, double retryAfter, int inFlight) {
        call.sample().refused();
        if (call.number() < firstSinceCut) {
            reviseCut(call);
        } else if (filter.singlesOut(call)) {
            vacate();
        } else if (cut != null && cut.pace && sample.refusedFromStart(call)) {
            extendPause(cut, now, retryAfter);
        } else if (filter.showsLimit(call)) {
            cut(call, now, inFlight);
        } else {
            vacate();
        }
    }

    /** Gives a refused call's place in the pace to the next call. */
    private void vacate() {
        vacancies = Math.min(vacancies + 1, MOST_VACANCIES);
    }

    /** Even the ramp is paced, so that the first refusal is back before many more calls have followed it. */
    private double gap() {
        return ramping ? latency / (RAMP_GAIN * window.limit()) : 1 / pace.rate();
    }

    /**
     * The window is blamed if it was full, or if two collisions in a row came with as many calls in flight. The pace
     * is spared only if the window was probed and its limit is where it was.
     */
    private void cut(CallInFlight call, double now, int inFlight) {
        boolean blameWindow = answered
                && call.crowded()
                && (call.level() >= window.limit() || ConcurrencyWindow.near(inFlight, collisionLevel));
        boolean blamePace = !(blameWindow && window.probedAt(call.level()) && window.foundAt(inFlight));
        cut = new Cut(sample, blameWindow, blamePace);
        collisionLevel = inFlight;
        firstSinceCut = sent;
        closures = 0;
        if (blameWindow) {
            window.cut(call.probe() ? inFlight : inFlight - inFlight / BACK_OFF_PARTS);
        } else {
            window.shortenGrowthDelay();
        }
        if (blamePace) {
            sample.extend(now - lastSentAt);
            pause = Math.clamp(1 / sample.rate(), LEAST_PAUSE, MOST_PAUSE);
            sample.extend(pause);
            pace.cut(sample, 1 / gap());
            ramping = false;
            startSampleAfterPause(now);
        } else {
            sample.forgetPeak();
        }
    }

    /** Calls that were on their way at a cut do not cause another, but they correct what it measured. */
    private void reviseCut(CallInFlight call) {
        if (cut != null && call.sample() == cut.sample) {
            if (cut.window) {
                window.discount();
            }
            if (cut.pace) {
                pace.revise(cut.sample);
            }
        }
    }

    /** The first call after a pause was refused, so the pause was too short, and belongs to the sample before it. */
    private void extendPause(Cut last, double now, double retryAfter) {
        double hint = ++closures >= CLOSURES_BEFORE_HINT ? Math.min(retryAfter, MOST_HINT) : 0;
        pause = Math.max(hint, Math.min(3 * pause, MOST_PAUSE));
        last.sample.extend(now + pause - pausedUntil);
        pace.revise(last.sample);
        startSampleAfterPause(now);
    }

    private void startSampleAfterPause(double now) {
        pausedUntil = now + pause;
        lastSentAt = pausedUntil;
        nextAt = pausedUntil;
        vacancies = 0;
        firstSinceCut = sent;
        sample = new RateSample(sent);
    }
}
