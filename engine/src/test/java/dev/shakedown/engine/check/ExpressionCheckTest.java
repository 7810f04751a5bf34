package dev.shakedown.engine.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.engine.trial.GradableWork;
import dev.shakedown.engine.trial.Grader;
import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.Json;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@QuickTier
class ExpressionCheckTest {
    private static final Map<String, Object> STATE = Json.readObject("""
            {"outputs": {"name": "web.1", "port": 8080, "ratio": 0.5, "none": null, "on": true,
                         "tags": {"b": 2.0, "a": null}, "list": [1, null]},
             "plan": {"created": 2, "replaced": 1},
             "resources": [
               {"address": "vm.a", "type": "vm", "values": {"size": 1, "noise": "x"}},
               {"address": "vm.b", "type": "vm", "values": {"size": 4, "noise": "y"}}]}
            """);

    private static Check expect(String expression) {
        return TestingChecks.read("expect: " + Json.write(expression));
    }

    private static CheckVerdict verdict(String expression, Map<String, Object> state) throws InterruptedException {
        return expect(expression).check(new Evidence("Done.", state, TestingChecks.VARIABLES, Session.NONE, null));
    }

    @Test
    void aCheckWithNothingToCheckNeitherFailsNorSkipsItsTrial() throws InterruptedException {
        Criterion each = new Criterion("each", true, expect("resources.all(v, !v.managed || v.cpus == 2)"));
        Map<String, Object> state = Map.of("resources", List.of(Map.of("managed", false, "cpus", 1)));
        TrialOutcome outcome = Grader.grade(
                List.of(each), new GradableWork(Submission.of("Done."), state, Map.of()), Session.NONE, null);
        assertThat(outcome.status()).isEqualTo(TrialStatus.PASSED);
        assertThat(outcome.checks().getFirst().verdict().passed()).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            resources.filter(r, r.type == 'disk').all(r, r.values.size == 2); true
            resources.all(r, !(r.type == 'disk') || r.values.size == 2); true
            resources.all(r, !has(r.managed) || r.managed || false); true
            resources.all(r, !has(r.type) || r.values.size > 0); false
            resources.all(r, !has(r.type) || has(r.values)); false
            resources.all(r, !has(r.type) || outputs.on); false
            resources.all(r, r.type == 'vm' || r.type == 'disk'); false
            !resources.exists(r, r.type == 'disk'); false
            plan.created == 2 && resources.filter(r, false).all(r, false); false
            """)
    void aCheckOnEveryItemDoesNotPassWhereThereIsNone(String expression, boolean none) throws InterruptedException {
        CheckVerdict verdict = verdict(expression, STATE);
        assertThat(verdict.hadNothingToCheck()).isEqualTo(none);
        assertThat(verdict.passed()).isEqualTo(none ? null : true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "outputs.name == vars.app && outputs.port == vars.port && vars['port'] == 8080",
                "outputs.on",
                "outputs.port == 8080.0 && outputs.ratio < 1 && outputs.port > 0.5",
                "outputs.none == null && has(outputs.none) && outputs.name != null && 'none' in outputs",
                "outputs.tags == {'a': null, 'b': 2} && outputs.list == [1, null] && outputs.list[1] == null",
                "outputs.?absent.orValue(3) == 3 && !has(outputs.absent)",
                "resources.exists_one(r, r.values.size > 2)",
                "sets.equivalent(resources.map(r, r.address), ['vm.b', 'vm.a'])",
                "cel.bind(sizes, resources.map(r, r.values.size), math.greatest(sizes) == 4)",
                "outputs.tags.all(key, value, key == 'a' || value == 2)",
                "outputs.tags.map(key, key) == ['a', 'b'] && ['b', 'a'].sort() == ['a', 'b']",
                "[null, 1] in [outputs.list, outputs.list.reverse()] && outputs.name.reverse() == '1.bew'",
                "['a', 'b'].reverse() == ['b', 'a'] && answer.reverse() == '.enoD'",
                "outputs.list.slice(0, 1) == [1] && outputs.list.distinct() == outputs.list",
                "dyn([[1], [2]]).flatten() == [1, 2] && dyn([2, 1]).sort() == [1, 2]",
                "resources.sortBy(r, -r.values.size)[0].address == 'vm.b'",
                "outputs.list.first().value() == 1 && dyn([1, 2]).last().value() == 2",
                "outputs.name.split('.') == ['web', '1'] && dyn(['a', 'b']).join('-') == 'a-b'",
                "outputs.name.indexOf('.') == 3 && outputs.name.substring(4) == '1' && outputs.name.charAt(0) == 'w'",
                "outputs.name.replace('.', '-').upperAscii().trim() == 'WEB-1'",
                "math.abs(outputs.port) == 8080 && math.ceil(outputs.ratio) == 1.0 && math.sign(outputs.ratio) == 1.0",
                "math.least(outputs.port, outputs.ratio) == 0.5 && math.sqrt(outputs.port) > 89.0",
                "sets.contains(outputs.list, [1]) && sets.intersects(outputs.list, outputs.list)",
                "answer.lowerAscii().matches('^done') && type(outputs.name) == string"
            })
    void passes(String expression) throws InterruptedException {
        assertThat(verdict(expression, STATE).passed()).isTrue();
    }

    static Stream<Arguments> loops() {
        return Stream.of(
                Arguments.of(
                        "cel.bind(large, resources.filter(r, r.values.size > 3).map(r, r.address), large == [])",
                        "expected large[0] to be absent, but found \"vm.b\""),
                Arguments.of(
                        "resources.all(r, r.type == 'vm' && r.values.size < 2)",
                        "an item of resources fails (\"vm.b\"): expected r.values.size to be less than 2, but found 4"),
                Arguments.of(
                        "resources.exists(r, r.address == 'vm.b' && r.values.size == 5)",
                        "no item of resources fits; for the nearest (\"vm.b\"): expected r.values.size to be 5, but found 4"),
                Arguments.of(
                        "resources.filter(r, r.type == 'disk').exists(r, r.values.size == 5)",
                        "for which r.values.size == 5, but found none"));
    }

    @ParameterizedTest
    @MethodSource("loops")
    void namesTheItemThatExplainsAFailedLoop(String expression, String words) throws InterruptedException {
        assertThat(verdict(expression, STATE).detail()).contains(words);
    }

    static Stream<Arguments> failures() {
        return Stream.of(
                Arguments.of("plan.created == 2 && plan.replaced == 0", "expected plan.replaced to be 0, but found 1"),
                Arguments.of("0 == plan.replaced", "expected plan.replaced to be 0, but found 1"),
                Arguments.of("outputs.port <= 1024", "expected outputs.port to be at most 1024, but found 8080"),
                Arguments.of("2 in outputs.list", "expected outputs.list to include 2, but found [1,null]"),
                Arguments.of(
                        "outputs.list == [1, 2]",
                        "expected outputs.list[1] to be 2, but found null; outputs.list is [1,null]"),
                Arguments.of(
                        "!has(outputs.port)",
                        "expected !has(outputs.port) to hold, but it does not; outputs.port is 8080"),
                Arguments.of(
                        "outputs.name == vars.app + 'x'",
                        "expected outputs.name to be \"web.1x\", but found \"web.1\"; vars.app is \"web.1\""),
                Arguments.of(
                        "resources.filter(r, r.type == 'vm').all(r, r.values.size > 2)",
                        "resources is [{\"address\":\"vm.a\",\"type\":\"vm\",\"values\":{\"size\":1}},"
                                + "{\"address\":\"vm.b\",\"type\":\"vm\",\"values\":{\"size\":4}}]"),
                Arguments.of("size(resources) == 3", "resources is [{\"address\":\"vm.a\"},{\"address\":\"vm.b\"}]"),
                Arguments.of("outputs.tags.c == 1", "outputs.tags.c is missing, among the keys [\"a\",\"b\"]"),
                Arguments.of(
                        "outputs.name > 1", "has no value (a value has the wrong type); outputs.name is \"web.1\""),
                Arguments.of("outputs.none.size == 1", "outputs.none is null"),
                Arguments.of("outputs.list[5] == 1", "outputs.list is [1,null]"),
                Arguments.of("outputs.port.all(x, x > 0)", "outputs.port is 8080"),
                Arguments.of("outputs.list.join(',') == ''", "outputs.list is [1,null]"),
                Arguments.of("int(outputs.name) == 1", "outputs.name is \"web.1\""),
                Arguments.of("'x'.matches(outputs.name + '(')", "outputs.name is \"web.1\""),
                Arguments.of("outputs.name", "outputs.name is not true; outputs.name is \"web.1\""));
    }

    @ParameterizedTest
    @MethodSource("failures")
    void failsAndShowsWhatItRead(String expression, String ending) throws InterruptedException {
        CheckVerdict verdict = verdict(expression, STATE);
        assertThat(verdict.passed()).isFalse();
        assertThat(verdict.detail()).endsWith(ending);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            plan.replacd == 0             | 'plan' has no 'replacd'; did you mean 'replaced'?
            plan['replacd'] == 0          | did you mean 'replaced'?
            output.name == 'a'            | unknown name 'output'; did you mean 'outputs'?
            resources.all(r, s.type == 1) | unknown name 's'
            vars.prot == 1                | did you mean 'port'?
            vars.port == '8080'           | no matching overload
            size(resources)               | must be true or false, and this gives int
            answer.matches('(a')          | is not a regular expression
            answer.shout()                | unknown function 'shout'
            plan.created = 1              | the expression is not valid near `plan.created = 1`
            answer == '{{app}}'           | write vars.app
            """)
    void isRefusedAtLoad(String expression, String message) {
        assertThatThrownBy(() -> expect(expression))
                .hasMessageStartingWith("task.yaml:1: ")
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1 / (vars.port - 8080) == 1", "plan.created == 1"})
    void aFailureThatIsNotTheModelsIsABrokenCheck(String expression) {
        assertThatThrownBy(() -> verdict(expression, Map.of()))
                .isInstanceOfSatisfying(
                        TrialFault.class,
                        fault -> assertThat(fault.failure().cause()).isEqualTo(FailureCause.BROKEN_CHECK));
    }

    @Test
    void aHugeStateFailsWithinBoundsAndIsAbridged() throws InterruptedException {
        CheckVerdict verdict = verdict(
                "resources.all(a, resources.all(b, resources.all(c, true)))",
                Map.of("resources", IntStream.range(0, 5_000).boxed().toList()));
        assertThat(verdict.passed()).isFalse();
        assertThat(verdict.detail())
                .contains("takes more than 1,000,000 iterations", "and 4988 more")
                .hasSizeLessThan(300);
    }

    @Test
    void aValueThatKeepsDoublingIsStopped() throws InterruptedException {
        String expression = "[answer]" + ".map(s, s + s)".repeat(40) + ".size() == 1";
        assertThat(verdict(expression, STATE).detail()).contains("is longer than");
    }

    @Test
    void storedEvidenceGivesTheSameVerdict() throws InterruptedException {
        Map<String, Object> live = Map.of(
                "outputs",
                Map.of("a", 3, "b", new BigDecimal("4"), "c", 0.1f, "d", 1e10, "e", Set.of("x"), "f", BigInteger.TEN));
        String expression = "outputs.a + outputs.b + outputs.f == 17 && outputs.c == 0.1 && outputs.d % 2 == 0"
                + " && outputs.e == ['x']";
        assertThat(verdict(expression, live).passed()).isTrue();
        assertThat(verdict(expression, Json.readObject(Json.write(live))).passed())
                .isTrue();
    }

    @Test
    void aPassSaysBrieflyWhatItSaw() throws Exception {
        assertThat(verdict("outputs.port == 80", Map.of("outputs", Map.of("port", 80, "other", 1))))
                .isEqualTo(CheckVerdict.pass("outputs.port is 80"));
        assertThat(verdict("outputs.text != ''", Map.of("outputs", Map.of("text", "x".repeat(9_000))))
                        .detail())
                .startsWith("outputs.text is \"xx")
                .hasSizeLessThan(250);
    }
}
