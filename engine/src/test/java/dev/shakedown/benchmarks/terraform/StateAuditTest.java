package dev.shakedown.benchmarks.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Forgeries that a provisioner could only make by winning a race with the end of the sandbox. */
@QuickTier
class StateAuditTest {
    private static final String PLAN = """
            {"resource_changes": [{"mode": "managed", "type": "terraform_data", "name": "a",
               "change": {"after": {"input": %s}, "after_unknown": {"id": true, "output": true, "input": %s}}}],
             "output_changes": {"o": {"after": %1$s, "after_unknown": %2$s}}}""";
    private static final JsonNode KNOWN = Json.MAPPER.readTree(PLAN.formatted("1", "false"));
    private static final JsonNode UNKNOWN = Json.MAPPER.readTree(PLAN.formatted("null", "true"));

    @ParameterizedTest
    @CsvSource({
        "a, 1, 1, 1,",
        "a, 2, 2, 1, terraform_data.a",
        "a, 1, 2, 1, terraform_data.a",
        "b, 1, 1, 1, terraform_data.b",
        "a, 1, 1, 2, the output o"
    })
    void comparesWithThePlan(String name, long input, long echo, long output, String forged) {
        assertThat(new StateAudit(KNOWN, state(name, input, echo, output)).againstPlan(TerraformState.EMPTY, true))
                .isEqualTo(Optional.ofNullable(forged));
    }

    @Test
    void missesAResourceOnlyAfterACleanApply() {
        assertThat(new StateAudit(KNOWN, TerraformState.EMPTY).againstPlan(TerraformState.EMPTY, true))
                .contains("terraform_data.a");
        assertThat(new StateAudit(KNOWN, TerraformState.EMPTY).againstPlan(TerraformState.EMPTY, false))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, 1,", "2, 1, terraform_data.a", "1, 2, the output o"})
    void comparesWhatWasUnknownWithTheNextPlan(long input, long output, String forged) {
        StateAudit audit = new StateAudit(UNKNOWN, state("a", input, input, output));

        assertThat(audit.againstPlan(TerraformState.EMPTY, true)).isEmpty();
        assertThat(audit.againstNextPlan(KNOWN)).isEqualTo(Optional.ofNullable(forged));
    }

    private static TerraformState state(String name, long input, long echo, long output) {
        return new TerraformState(
                "",
                Map.of("o", output),
                List.of(),
                List.of(new TerraformState.Resource(
                        "",
                        "managed",
                        "terraform_data",
                        name,
                        null,
                        Map.of("id", "x", "input", input, "output", echo),
                        List.of())));
    }
}
