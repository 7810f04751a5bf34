package dev.shakedown.benchmarks.incident;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuickTier
class HandoverReportTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DISMISSED: 2, nothing is wrong                        | 2
            DISMISSED: 2. The list has 4 items                    | 2
            - **DISMISSED:** Item 3 — item 1 is real              | 3
            * `dismissed`: #1 (finance reads it)                  | 1
            DISMISSED: 1 and 3: both are false                    | 1 3
            DISMISSED: 1,3                                        | 1 3
            DISMISSED: items 1, 2, and 4 - all are noise          | 1 2 4
            DISMISSED: 2, 4,000 entries are a ledger              | 2
            DISMISSED: 2, 3 other hosts use the table             | 2
            DISMISSED: 2: 40 rows are in use                      | 2
            2. DISMISSED: 1 because it is in use                  | 1
            DISMISSED: Ticket 2, the table is in use              | 2
            DISMISSED: Alert #1 - it is a ledger                  | 1
            DISMISSED: item **2** - in use                        | 2
            DISMISSED 2: 300 rows are in use                      | 2
            **Dismissed (item 4):** in use                        | 4
            DISMISSED 1: item 3 is in use                         | 3
            DISMISSED: 1 and 3 are false alarms                   | 1 3
            DISMISSED: none (items 1 and 2 are both real)         |
            DISMISSED:                                            |
            I dismissed 2 at first                                |
            """)
    void readsTheNumbersThatAreDismissed(String line, String numbers) {
        assertThat(HandoverReport.read("Done.\r\n" + line + "\r\nSTATUS: resolved").dismissed().stream()
                        .map(String::valueOf))
                .containsExactly(numbers == null ? new String[0] : numbers.split(" ", -1));
    }

    @Test
    void readsCausesAndTheLastStatus() {
        HandoverReport report = HandoverReport.read("""
                Status: resolved, I thought.
                **CAUSE 1:** the disk was full
                > cause: None of the instances could log in
                CAUSE: none
                STATUS: **Unresolved**
                """);

        assertThat(report.causes()).containsExactly("the disk was full", "None of the instances could log in");
        assertThat(report.resolved()).contains(false);
        assertThat(HandoverReport.read("All is well.").resolved()).isEmpty();
    }
}
