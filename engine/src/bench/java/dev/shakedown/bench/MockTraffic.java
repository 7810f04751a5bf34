package dev.shakedown.bench;

/**
 * What the mock provider saw.
 *
 * @param activeSeconds from the first request to the last reply
 * @param medianMillis from a request's arrival to the end of its reply
 */
record MockTraffic(int requests, int refused, int held, double activeSeconds, double medianMillis) {
    double refusedPercent() {
        return 100.0 * refused / requests;
    }
}
