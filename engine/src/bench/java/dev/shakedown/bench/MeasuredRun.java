package dev.shakedown.bench;

/** One run in which every trial passed and was stored. The live heap is zero unless it was asked for. */
record MeasuredRun(
        int trials, TimedCommands.Timing timing, MockTraffic traffic, double recordedMillis, double liveMebibytes) {
    double wallSeconds() {
        return timing.wallSeconds();
    }

    double cpuMillisPerTrial() {
        return 1000 * timing.cpuSeconds() / trials;
    }

    double goodput() {
        return trials / traffic.activeSeconds();
    }

    double latencyErrorPercent() {
        return 100 * Math.abs(recordedMillis / traffic.medianMillis() - 1);
    }
}
