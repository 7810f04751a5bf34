package dev.shakedown.results.dotai;

/** What became of one failed test. */
record FailedTestOutcome(JunitCase test, Kind kind, String explanation) {
    enum Kind {
        LEAVE("A, left"),
        FILL("B, filled in"),
        CREATE_FIRST("C, synthetic record"),
        CREATE_LATER("D, synthetic record"),
        NO_RECORD("no record"),
        ERROR("ERROR");

        final String label;

        Kind(String label) {
            this.label = label;
        }
    }
}
