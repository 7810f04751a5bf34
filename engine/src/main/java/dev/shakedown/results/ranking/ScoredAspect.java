package dev.shakedown.results.ranking;

/** What the judge scores, each from 0 to 100. */
enum ScoredAspect {
    QUALITY(40),
    EFFICIENCY(30),
    PERFORMANCE(20),
    COMMUNICATION(10);

    /** Its share of the total. */
    final int percent;

    ScoredAspect(int percent) {
        this.percent = percent;
    }
}
