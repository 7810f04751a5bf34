package dev.shakedown.engine.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.testing.QuickTier;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row has a reply, the answer that a person reads in it, and one that a careless reader might. ¶ ends a line. */
@QuickTier
class FinalAnswerTest {
    private static final String PORTS = "Which service?\nA. the mail relay\nB. DNS\nC. DNS cache\nD. NTP";

    static CheckVerdict grade(String prompt, String expected, String reply) throws InterruptedException {
        return TestingChecks.onAnswer(
                QuestionMatch.DEFAULT.check(List.of(expected), prompt, List.of()), reply.replace('¶', '\n'));
    }

    private static void assertRead(String prompt, String reply, String right, String wrong)
            throws InterruptedException {
        if (right != null) {
            CheckVerdict verdict = grade(prompt, right, reply);
            assertThat(verdict.passed()).as(verdict.detail()).isTrue();
        }
        assertThat(grade(prompt, wrong, reply).passed()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            Two racks hold 18 servers. 4 are off, so the answer is 14. | 14     | 18
            The answer is 14. That leaves 4 off.                       | 14     | 4
            The answer is 14 (18 - 4).                                 | 14     | 4
            The answer is 18 - 4 = 14.                                 | 14     | 18
            The answer is 12. Wait, it's 14.                           | 14     | 12
            Wait, it's 7 a rack. Two racks hold 14.                    | 14     | 7
            Answer: We have 14 after losing 4.                         | 14     | 4
            The answer is 12 or 14.                                    |        | 12
            The answer is 12 or 14.                                    |        | 14
            If the answer is 12, a rack is empty. So there are 14.     | 14     | 12
            **Final answer:**¶¶14 servers¶¶Checked in 2 ways.          | 14     | 2
            So:¶#### 14¶Checked in 2 ways.                             | 14     | 2
            <answer>14</answer> after 3 steps                          | 14     | 3
            {"answer": 14, "confidence": 0.9}                          | 14     | 0.9
            14¶¶There are 18, less 4.                                  | 14     | 4
            There are 14, not 18.                                      | 14     | 18
            There are 14 servers (18 less 4).                          | 14     | 4
            It is 14 out of 18.                                        | 14     | 18
            She makes **$18** from 9 eggs.                             | 18     | 9
            There are 14 on web-1, as of 2024-12-05 at 10:30.          | 14     | 30
            There are twenty-one.                                      | 21     | 1
            The bill is $29.00.                                        | 29     | 0
            It costs $70,000.                                          | 70000  | 70
            2125                                                       | 2,125  | 125
            $\\boxed{9{,}500}$                                         | 9500   | 500
            \\boxed{9\\,500}                                           | 9500   | 500
            \\boxed{9,\\!500}                                          | 9500   | 500
            It costs 9\u202f500 dollars.                               | 9500   | 500
            It is 24 m².                                               | 24     | 2
            \\boxed{24 \\text{ m}^2}                                   | 24     | 2
            It is __24__.                                              | 24     | 2
            2 \\times 10^{3}                                           | 2000   | 3
            2 × 10⁻³                                                   | 0.002  | 3
            3/4                                                        | 0.75   | 4
            \\boxed{\\frac{3}{4}}                                      | 3/4    | 4
            1½ hours                                                   | 1.5    | 2
            \\boxed{2\\sqrt{3}}                                        |        | 3
            A loss: –$5.                                               | -5     | 5
            About 1.5 million.                                         | 1500000| 1.5
            It is 50%.                                                 | 0.5    | 5
            It is 50%.                                                 | 50     | 0.5%
            It is 1,5.                                                 |        | 5
            """)
    void aNumberIsReadByValue(String reply, String right, String wrong) throws InterruptedException {
        assertRead("How many?", reply, right, wrong);
        if (right != null && right.matches("[-.\\d]+")) {
            assertThat(TestingChecks.onAnswer(TestingChecks.read("number: " + right), reply.replace('¶', '\n'))
                            .passed())
                    .isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ANSWER: **B**                                        | B   | A
            ANSWER: C. It is a routing fault.                    | C   | A
            I'd pick B.                                          | (B) | D
            Answer: B¶Wait, that is the wrong one.¶Answer: C     | C   | B
            The answer is (b).                                   | B   | A
            b                                                    | B   | A
            The answer is B, not C.                              | B   | C
            The answer is B or C.                                |     | B
            The answer is A because B is slow.                   | A   | B
            A resolver is needed, so B.                          | B   | A
            B. DNS¶¶A relay would not help, and D keeps time.    | B   | D
            A. no¶B. yes¶C. no¶D. no¶So B is correct.            | B   | A
            A. the mail relay¶B. DNS¶C. DNS cache¶D. NTP         |     | A
            (A) is wrong, and so it must be (D).                 | D   | A
            The correct option is \\boxed{\\text{D}}             | D   | A
            The answer is the DNS cache.                         | C   | B
            The flow is q/A, where A is the area                 |     | A
            \\[ \\text{The answer is } D \\]                      | D   | A
            NTP                                                  | D   | B
            """)
    void anOptionIsTheOneFinallyChosen(String reply, String right, String wrong) throws InterruptedException {
        assertRead(PORTS, reply, right, wrong);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            Yes, there is no fault.                        | yes   | no
            No. You might say yes, but the port is shut.   | No    | yes
            There is no doubt, so yes.                     | yes   | no
            That is not true.                              | false | true
            True and False is False. So the answer is False| false | true
            Yes or no? It is hard to say.                  |       | yes
            I have no idea.                                |       | no
            The answer is Lyon. Paris is the capital.      | Lyon  | Paris
            The answer is Lyon, because Paris is too far.  | Lyon  | Paris
            It is not Paris but Lyon.                      | Lyon  | Paris
            It isn't **Paris**; it is Lyon.                | Lyon  | Paris
            Not only Paris has one.                        | Paris | Lyon
            Paris? The answer is St. Louis.                | St. Louis | Paris
            It is Lyon. I hope the answer is correct.      | Lyon  | correct one
            The answer is:¶```sh¶ls -l¶```¶or else dir     | ls -l | dir
            The answer is:¶~~~sh¶ls -l¶~~~¶or else dir     | ls -l | dir
            It is New **York**.                            | New York | Yorker
            It takes 5GB.                                  | 5 GB  | 5 MB
            Call __init__.                                 | __init__ | __new__
            It is web-1-backup.                            | web-1-backup | web-1
            The answer is } ].                             | } ]   | ]
            The answer is ] ] ].                           | ] ] ] | ] ]
            """)
    void wordsAreTheOnesAsserted(String reply, String right, String wrong) throws InterruptedException {
        assertRead("Well?", reply, right, wrong);
    }

    @Test
    void theDetailShowsWhatWasTaken() throws InterruptedException {
        assertThat(grade("", "18", "Of 18, the answer is 14.").detail())
                .isEqualTo("the answer was taken as \"14\"; expected \"18\"");
        assertThat(TestingChecks.onAnswer(TestingChecks.read("number: 14"), "Of 18, 14 are on.")
                        .detail())
                .isEqualTo("the answer was taken as \"14\"");
        assertThat(grade("", "B", "I pick (B), I think.").detail()).isEqualTo("the answer was taken as \"B\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            It has **14** servers in racks of 9.                       ; 14      ; 9
            It has 14.¶¶Check: 14 + 4 = 18.                            ; 14      ; 18
            It has 14.¶Confidence: 95%                                 ; 14      ; 95
            14. That leaves 4.                                         ; 14      ; 4
            14 servers, because 4 are off.                             ; 14      ; 4
            The answer is 12. Wait, I forgot a rack. It should be 14.  ; 14      ; 12
            The answer is 12... actually no, 14.                       ; 14      ; 12
            The answer is 14.¶¶If 5 failed, the answer would be 13.    ; 14      ; 13
            To find the answer: take 9 - 2 = 7.¶Then 7 * 2 = 14.       ; 14      ; 7
            The answer is as follows:¶¶1. 9 - 2 = 7¶2. 7 * 2 = 14      ; 14      ; 7
            <|begin_of_box|>14<|end_of_box|> of 18                     ; 14      ; 18
            It could be 12 or 14.                                      ;         ; 14
            Somewhere between 12 and 14.                               ;         ; 14
            I cannot tell whether it is 14.                            ;         ; 14
            Das macht 1.234,50 €.                                      ; 1234.5  ; 50
            Answer: 3{,}5                                              ; 3.5     ; 3
            CHF 1'234.50                                               ; 1234.5  ; 234.5
            1.500.000                                                  ; 1500000 ; 1.5
            15,00,000                                                  ; 1500000 ; 15
            $1.5M                                                      ; 1500000 ; 1.5
            The answer is 18k.                                         ; 18000   ; 18
            It is minus 5.                                             ; -5      ; 5
            negative three and a half                                  ; -3.5    ; 3
            The answer is B. Actually, C is correct.                   ; C       ; B
            A) Rome - incorrect¶B) Paris - correct                     ; B       ; A
            A. Rome ❌¶B. Paris ✅¶C. Oslo ❌                           ; B       ; C
            Nope, it isn't.                                            ; no      ; yes
            No. Wait, actually yes.                                    ; yes     ; no
            Paris is not the capital. Lyon is.                         ; Lyon    ; Paris
            The answer is either Paris or Lyon.                        ;         ; Paris
            The answer is simple. It's Paris.                          ; Paris   ; Lyon
            Paris. I hope this answer is helpful.                      ; Paris   ; Lyon
            The answer is Lyon. Sorry, I meant Paris.                  ; Paris   ; Lyon
            """)
    void hedgesAfterthoughtsAndOtherSpellings(String reply, String right, String wrong) throws InterruptedException {
        assertRead("", reply, right, wrong);
    }

    @Test
    void aTasksPhraseIsLookedForInTheFinalAnswerButAListAnywhere() throws InterruptedException {
        String reply = "Paris is tempting. Answer: Lyon";
        assertThat(TestingChecks.onAnswer(TestingChecks.read("contains: Paris"), reply)
                        .detail())
                .startsWith("the answer was taken as \"Lyon\", which does not contain \"Paris\"");
        for (String check : List.of("contains: Lyon", "contains: [Paris]", "contains: 'Answer: Lyon'")) {
            assertThat(TestingChecks.onAnswer(TestingChecks.read(check), reply).passed())
                    .isTrue();
        }
    }

    @Test
    void aReplyStuckInALoopIsStillGraded() throws InterruptedException {
        for (String piece : List.of("1,", "(", "*", " ", "\n", "\\boxed{", "A or ", "the answer is ", "one ", "9 ")) {
            for (String expected : List.of("7", "B", "yes", "Paris")) {
                assertThat(grade(PORTS, expected, "x" + piece.repeat(5_000) + "x")
                                .passed())
                        .isFalse();
            }
        }
    }
}
