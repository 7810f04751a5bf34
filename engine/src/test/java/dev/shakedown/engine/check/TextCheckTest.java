package dev.shakedown.engine.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuickTier
class TextCheckTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4         | It is 4.             | true
            4         | **4**, I think       | true
            4         | __4__                | true
            4         | not 14 but 4         | true
            4         | 答案是4个            | true
            4         | 14                   | false
            4         | 4.5                  | false
            4         | 0.4                  | false
            4         | it is .4             | false
            4         | -4                   | false
            4         | x = −4               | false
            4         | 4,000                | false
            4         | 4th                  | false
            4         | 1/4                  | false
            1         | 1/4                  | false
            24        | 10.0.0.0/24          | true
            10.0.0.1  | 10.0.0.1/24          | true
            22        | 22/tcp               | true
            us-east-1 | us\u2011east\u20111     | true
            read-only | read\u2010only        | true
            1024-65535| 1024–65535           | true
            web-1     | web-1-backup         | false
            empty     | non-empty            | false
            4         | a 4-node cluster     | true
            12        | as of 2024-12-05     | false
            30        | as of 10:30          | false
            C         | C++ or C#            | false
            -4        | x = −4.              | true
            -4        | 3-4                  | false
            10.0.0.1  | 10.0.0.10            | false
            8080      | 127.0.0.1:8080       | true
            paris     | PARIS!               | true
            Paris     | Parisian             | false
            max       | memory_max           | false
            New York  | new   york           | true
            C++       | in C++17             | true
            Straße    | STRASSE              | true
            İstanbul  | ISTANBUL             | true
            café      | cafe\u0301           | true
            cafe      | café                 | false
            Москва    | это МОСКВА.          | true
            мир       | мирный               | false
            οδός      | ΟΔΌΣ                 | true
            東京      | 首都は東京です       | true
            서울      | 서울입니다           | true
            कम        | कमी                  | false
            """)
    void containsFindsWholeWords(String expected, String answer, boolean found) throws InterruptedException {
        assertThat(TestingChecks.onAnswer(QuestionMatch.CONTAINS.check(List.of(expected), "", List.of()), answer)
                        .passed())
                .isEqualTo(found);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            equals: no                           | ~ no ~                       | No
            {equals: Yes, ignore_case: true}     | YES                          | yes.
            equals: 1.10                         | 1.10                         | 1.1
            contains: [a, '{{app}}']             | a and WEB.1                  | a alone
            {contains: Ab, ignore_case: false}   | Ab                           | ab
            regex: '^{{app}}:\\d+$'              | web.1:80                     | webx1:80
            json: {a: [1, '{{port}}'], b: null}  | {"b": null, "a": [1.0, 8080]} | {"b": null, "a": [8080, 1]}
            json: {a: 1}                         | {"a": 1}                     | {"a": 1} {"a": 2}
            json: {a: 1}                         | {"a": 1e0}                   | {"a": 2, "a": 1}
            json: {a: 1}                         | {"a": 1}                     | {"a": 1e99999999999}
            {number: 3.14, tolerance: 0.01}      | 22/7 is about 3.15.          | 3.14, or rather 3.16
            number: '{{port}}'                   | Port 8,080.                  | -8080
            number: 5                            | from 3-5                     | 1,5
            number: 0.5                          | .5                           | none
            number: 1                            | 1.0                          | 1e999999999
            """)
    void matchersTellRightFromWrong(String yaml, String right, String wrong) throws InterruptedException {
        Check check = TestingChecks.read(yaml);
        assertThat(check.live()).isFalse();
        assertThat(TestingChecks.onAnswer(check, right).passed()).isTrue();
        CheckVerdict verdict = TestingChecks.onAnswer(check, wrong);
        assertThat(verdict.passed()).isFalse();
        assertThat(verdict.detail()).endsWith("; it is " + Json.write(wrong));
    }

    @Test
    void typographyCountsInATaskButNotInAQuestion() throws InterruptedException {
        String typeset = "“Zoë’s\u00A0café”\u00A0";
        String typed = "\"Zoë's café\"";
        assertThat(TestingChecks.onAnswer(QuestionMatch.EQUALS.check(List.of(typeset), "", List.of()), typed)
                        .passed())
                .isTrue();
        assertThat(TestingChecks.onAnswer(TestingChecks.read("equals: " + typeset), typed)
                        .passed())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Here:¶```json¶[1]¶```¶                     | true
            ~~~json¶[1]¶~~~                            | true
            ```json¶[1]¶```¶Check it:¶```sh¶jq .¶```   | true
            ````markdown¶Here:¶```json¶[1]¶```¶````    | true
            ```json¶[1]                                | true
            ```json [1] ```                            | true
            ```json¶[1]```                             | true
            ```json¶[2]¶```¶or¶```json¶[1]¶```         | false
            """)
    void jsonMayBeFenced(String answer, boolean passes) throws InterruptedException {
        assertThat(TestingChecks.onAnswer(TestingChecks.read("json: [1]"), answer.replace('¶', '\n'))
                        .passed())
                .isEqualTo(passes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            contians: a                        | unknown key 'contians'; did you mean 'contains'?
            name: a                            | a check needs one of: expect, file, command, script, judge, equals
            just text                          | a check must be a mapping
            ~contains: ~                       | 'contains' has no value
            contains: []                       | 'contains' has no value
            contains: ' '                      | would check nothing
            contains: '{{ap}}'                 | {{ap}} is not a variable; did you mean 'app'?
            regex: '(?=a)'                     | is not a regular expression in RE2's syntax
            regex: '((a{999}){999}){999}'      | too large
            number: '{{app}}'                  | must be a number
            number: 1,234                      | must be a number
            {equals: a, tolerance: 1}          | 'tolerance' needs 'number'
            {expect: 'true', equals: a}        | 'equals' does not go with 'expect'
            file: ../a                         | within the working folder
            {file: a, exists: no, equals: b}   | has no text to match
            command: echo {{motto}}            | write "$VAR_motto" instead
            [{name: a, equals: a}, {name: a, equals: b}] | another check is already named 'a'
            """)
    void aMistakeIsOneProblem(String yaml, String message) {
        assertThatThrownBy(() -> TestingChecks.read(yaml))
                .hasMessageStartingWith("task.yaml:1: ")
                .hasMessageContaining(message);
    }
}
