package dev.shakedown.benchmarks.xo.golden;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.shakedown.benchmarks.xo.XoTrials;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One sweep with the real provider, exported once. */
@Timeout(900)
class GoldenExportTest {
    @TempDir
    static Path folder;

    private static TestingCli cli;
    private static Path dataset;

    @BeforeEach
    void sweepAndExportOnce() throws IOException {
        if (dataset != null) {
            return;
        }
        cli = new TestingCli(folder);
        XoTrials.assumeProvider(cli);
        String task = "prompt: Make a VM.\nsolver: terraform\nchecks: [{expect: size(vms) == 1}]\n";
        // Its memory would balloon; it is the CPUs that keep it from starting.
        String tooLarge =
                XoTrials.PREAMBLE + XoTrials.vm("app", "\"app\"", 30, "").replaceFirst("cpus += 2", "cpus = 64");
        String fitting = XoTrials.PREAMBLE + XoTrials.vm("app", "\"app\"", 2, "");
        cli.write("mine/broken/task.yaml", task + "environment: {type: xo, drift: [{vm: nobody, cpus: 1}]}\n");
        cli.write("mine/orphan/task.yaml", task + "environment: xo\n");
        cli.write(
                "mine/orphan/solution/replies.yaml",
                Json.write(List.of(
                        "Here it is. **Is 30 GB enough?**\n```hcl\n" + tooLarge + "# Really?\n```",
                        "File: main.tf\n```hcl\n" + fitting + "```\nFile: apply.log\n```\nforged\n```")));
        cli.write("mine/stuck/task.yaml", task + "environment: xo\n");
        cli.write("mine/stuck/solution/main.tf", XoTrials.PREAMBLE + XoTrials.vm("app", "var.absent", 2, ""));
        cli.write("cases.jsonl", "{\"id\": \"sum\", \"prompt\": \"2 + 2?\", \"expected\": 4}");
        cli.run(
                        "run xo mine cases.jsonl --tasks U1.2 c2_3 c4_2 c5_2 broken orphan stuck sum --models oracle noop --max-iterations 2")
                .expect(3);
        assertThat(cli.run("export latest --format golden").expect(0).err()).contains("14 trials");
        dataset = folder.resolve("golden_dataset");
    }

    @Test
    void everyEntryFitsTheSchema() throws IOException {
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Files.readString(TestingCli.CHECKOUT.resolve("docs/golden.schema.json")));
        List<Path> entries = entries("");
        assertThat(entries).hasSize(14);
        for (Path entry : entries) {
            assertThat(schema.validate(Json.MAPPER.readTree(entry)))
                    .as("%s", entry)
                    .isEmpty();
        }
        assertThat(schema.validate(((ObjectNode) entry("u1_2_oracle")).without("verification")))
                .hasSize(1);
    }

    @Test
    void anUpdateIsMeasured() throws IOException {
        JsonNode entry = entry("u1_2_oracle");
        assertThat(entry.toString())
                .contains(
                        "\"task_id\":\"U1.2\",\"task_description\":\"Raise one VM's memory in place.\"",
                        "\"prompt_type\":\"little_context\",\"infrastructure_state_before\":\"app_01_exists_4gb\"",
                        "\"available_ram_gb_before\":16.0,\"available_ram_gb_after\":14.0",
                        "\"expected_vm_count\":1,\"actual_vm_count\":1",
                        "\"uuid_unchanged\":true",
                        "\"ram_before_gb\":4.0,\"ram_after_gb\":6.0",
                        "\"worked_as_generated\":true",
                        "\"xen_orchestra_vm_list\":null",
                        "\"target\":\"simulated\",\"scripted\":true");
        assertThat(entry.at("/execution_results/terraform_plan").toString())
                .contains("\"exit_code\":0", "\"resources_to_create\":0,\"resources_to_modify\":1");
        assertThat(entry.at("/execution_results/terraform_apply/execution_time_seconds")
                        .asDouble())
                .as("the provider sleeps 25 s")
                .isGreaterThan(24);
        assertThat(code("oracle/u1_2"))
                .containsExactlyInAnyOrder(
                        "main.tf",
                        "lab.tf",
                        "init.log",
                        "validate.log",
                        "plan.log",
                        "apply.log",
                        "llm_response.txt",
                        "conversation_history.json");
    }

    @Test
    void eachKindOfTaskFillsItsOwnPart() throws IOException {
        assertThat(entry("c2_3_oracle")
                        .at("/idempotency_test/second_plan_empty")
                        .toString())
                .isEqualTo("true");
        assertThat(entry("c4_2_oracle").path("incremental_operation_validation").toString())
                .isEqualTo("{\"vm_count_before\":3,\"vms_added\":[\"web-04\"],\"existing_vms_untouched\":true}");
        assertThat(entry("c5_2_oracle").path("edge_case_handling").toString())
                .contains("\"warned_user\":true", "\"shortfall_gb\":10.0,\"percentage_over\":50.0");
        assertThat(entry("c5_2_noop").toString()).contains("\"warned_user\":false", "\"meets_requirements\":false");
    }

    @Test
    void aFailedTrialShowsItsLastCodeAndWhatItLeft() throws IOException {
        JsonNode entry = entry("orphan_oracle");
        assertThat(entry.at("/llm_response/generated_code").asString())
                .contains("2 * 1073741824")
                .doesNotContain("30 *");
        assertThat(entry.toString())
                .contains(
                        "\"questions_asked\":[\"Is 30 GB enough?\"]",
                        "\"expected_vm_count\":null,\"actual_vm_count\":2,\"all_vms_running\":false",
                        "\"meets_requirements\":false,\"resource_allocation_correct\":false",
                        "\"execution_successful\":true",
                        "\"orphaned_vms\":1.0");
        Path code = dataset.resolve("terraform_code/oracle/orphan");
        assertThat(code.resolve("apply.log")).content().contains("Apply complete");
        assertThat(Json.MAPPER
                        .readTree(code.resolve("conversation_history.json"))
                        .findValuesAsString("role"))
                .containsExactly("system", "user", "assistant", "user", "assistant");
        assertThat(dataset.resolve("logs/automation.log"))
                .content()
                .containsSubsequence(
                        "orphan:oracle:1 failed", "turn 1 apply: exit code 1", "turn 2 apply: exit code 0");
    }

    @Test
    void whatWasNotReachedIsNull() throws IOException {
        JsonNode steps = entry("stuck_oracle").path("execution_results");
        assertThat(steps.path("terraform_validate").toString()).contains("\"failed\"", "\"exit_code\":1", "absent");
        assertThat(steps.path("terraform_plan").toString()).contains("\"unknown\",\"command\":null,\"exit_code\":null");
        assertThat(code("oracle/stuck")).contains("validate.log").doesNotContain("plan.log");
        assertThat(entry("broken_oracle").toString())
                .contains(
                        "\"status\":\"error\"",
                        "\"actual_vm_count\":null",
                        "\"meets_requirements\":null",
                        "\"generated_code\":null");
    }

    @Test
    void aFolderThatIsInUseIsRefused() {
        assertThat(cli.run("export latest --format golden").expect(2).err()).contains("is not empty");
        assertThat(cli.run("export latest --format golden --out cases.jsonl")
                        .expect(2)
                        .err())
                .contains("cannot write");
    }

    private static String[] code(String place) {
        return dataset.resolve("terraform_code/" + place).toFile().list();
    }

    private static JsonNode entry(String stem) throws IOException {
        return Json.MAPPER.readTree(entries(stem).getFirst());
    }

    private static List<Path> entries(String stem) throws IOException {
        try (Stream<Path> files = Files.walk(dataset.resolve("dataset"))) {
            return files.filter(file -> file.getFileName().toString().matches(stem + ".*_\\d{8}_\\d{6}\\.json"))
                    .toList();
        }
    }
}
