package dev.shakedown.benchmarks.terraform;

import static dev.shakedown.benchmarks.terraform.TerraformTrials.main;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.runtime.bubblewrap.PortBridge;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.Await;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.InputProblems;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Finding the tool and its providers, and reading a task's options. */
@ExtendWith(VertxExtension.class)
class TerraformToolTest {
    private static final String NULL_PROVIDER = "providers: {'null': {source: hashicorp/null, version: '>= 3.0'}}";
    private static final String OUTPUT = main("output \"a\" { value = 1 }");

    @TempDir
    Path folder;

    @Test
    void runsAToolFromAPrivateFolderWithSpacesBehindALink() throws Exception {
        TerraformExecutable installed =
                TerraformTrials.of(folder).terraform.tool().orElseThrow();
        Path hidden = Files.createDirectory(
                folder.resolve("my tools"),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Path copy = Files.setPosixFilePermissions(
                Files.copy(installed.path(), hidden.resolve("real")), PosixFilePermissions.fromString("rwx------"));
        Files.createSymbolicLink(folder.resolve("link"), copy);
        TerraformTrials trials =
                new TerraformTrials(TerraformTrials.host(folder, Map.of("SHAKEDOWN_TERRAFORM", "./link")), false);

        assertThat(trials.terraform.tool())
                .contains(new TerraformExecutable(copy.toRealPath(), installed.product(), installed.version()));
        assertThat(trials.run("terraform", OUTPUT).at("/outputs/a")).isEqualTo(1L);
    }

    @ParameterizedTest
    @CsvSource({"no-such-tool, no such program", "true, neither OpenTofu nor Terraform"})
    void saysWhatIsWrongWithTheChosenTool(String choice, String reason) {
        TerraformTrials trials =
                new TerraformTrials(TerraformTrials.host(folder, Map.of("SHAKEDOWN_TERRAFORM", choice)), false);

        assertThat(trials.terraform.tool()).isEmpty();
        assertThatThrownBy(trials.environment("terraform")::prepare)
                .isInstanceOf(UserError.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void mirrorsAPackagedProviderOnceForSeveralEngines(String tool) throws Exception {
        TerraformTrials trials = TerraformTrials.of(tool, folder);
        String version = packagedNullProvider(trials.host).getFileName().toString();
        Callable<Map<String, String>> prepare = () -> new TerraformTrials(trials.host, false)
                .environment(NULL_PROVIDER)
                .prepare();
        try (ExecutorService engines = Executors.newVirtualThreadPerTaskExecutor()) {
            for (java.util.concurrent.Future<Map<String, String>> versions :
                    engines.invokeAll(List.of(prepare, prepare))) {
                assertThat(versions.get()).containsEntry("hashicorp/null", version);
            }
        }

        TerraformTrials.Result result = trials.run(
                NULL_PROVIDER + "\nscenarios: {again: {}}",
                main("resource \"random_id\" \"a\" {}"),
                main("resource \"null_resource\" \"a\" {}"));

        assertThat(result.trial().requests.getFirst().messages().getFirst().text())
                .contains("hashicorp/null", version);
        assertThat(result.told(2)).contains("The init step failed", "hashicorp/random");
        assertThat(result.at("/resources/0/address")).isEqualTo("null_resource.a");
        assertThat(result.at("/second_plan/empty")).isEqualTo(true);
        assertThat(result.at("/scenarios/again/applied")).isEqualTo(true);
        assertThat(trials.host.home().resolve("providers").toFile().list()).hasSize(1);
    }

    @Test
    void takesAProviderFromTheUsersOwnMirrorOrSaysThatItCannotBeHad() throws Exception {
        TerraformTrials trials = TerraformTrials.of(folder);
        Environment environment =
                trials.environment("providers: {lab: {source: example.invalid/acme/lab, version: 1.2.3}}");
        assertThatThrownBy(environment::prepare)
                .isInstanceOf(UserError.class)
                .hasMessageContaining("example.invalid/acme/lab 1.2.3 cannot be had");

        String platform = "linux_" + System.getProperty("os.arch").replace("aarch64", "arm64");
        Path plugin = Files.createDirectories(folder.resolve("user mirror/example.invalid/acme/lab/1.2.3/" + platform));
        Files.writeString(plugin.resolve("terraform-provider-lab_v1.2.3"), "never started");

        assertThat(environment.prepare()).containsEntry("example.invalid/acme/lab", "1.2.3");
    }

    @Test
    void aPlatformAddsAPortBridgeContextAndState(Vertx vertx) throws Exception {
        TerraformTrials trials = TerraformTrials.of(folder);
        List<String> calls = new CopyOnWriteArrayList<>();
        TerraformPlatform platform = (trial, scratch) -> {
            PortBridge bridge = scratch.bridge(8080);
            Await.await(vertx.createHttpServer()
                    .requestHandler(request -> {
                        calls.add(request.path());
                        request.response()
                                .end(
                                        "{\"version\": 4, \"outputs\": {\"pool\": {\"type\": \"string\", \"value\": \"lab\"}}}");
                    })
                    .listen(io.vertx.core.net.SocketAddress.domainSocketAddress(
                            bridge.socket().toString())));
            return new TerraformPlatform.Link() {
                @Override
                public Optional<PortBridge> bridge() {
                    return Optional.of(bridge);
                }

                @Override
                public String begin() {
                    return "The pool is at localhost:8080.";
                }

                @Override
                public Map<String, Object> observe() {
                    return Map.of("calls", List.copyOf(calls));
                }
            };
        };
        Environment environment =
                trials.terraform.environment(TerraformTrials.node("lab", new InputProblems()), platform);
        Task task = TestingTrial.newTask(
                environment, TerraformSolver.read(TerraformTrials.node("terraform", new InputProblems())), Map.of());

        TerraformTrials.Result result = TerraformTrials.run(new TestingTrial(task, main("""
                    data "terraform_remote_state" "lab" {
                      backend = "http"
                      config  = { address = "http://localhost:8080/pool" }
                    }
                    output "pool" { value = data.terraform_remote_state.lab.outputs.pool }""")));

        assertThat(result.submission().failure()).isNull();
        assertThat(result.trial().requests.getFirst().messages().getFirst().text())
                .endsWith("The pool is at localhost:8080.");
        assertThat(result.at("/outputs/pool")).isEqualTo("lab");
        assertThat(result.at("/calls/0")).isEqualTo("/pool");
    }

    @Test
    void reportsEveryWrongOption() {
        InputProblems problems = new InputProblems();
        TerraformOptions.read(TerraformTrials.node("""
                input: {}
                allow: [provisioner]
                start: later
                providers: {aws: {source: '../aws'}}
                scenarios: {big: {from: nowhere}}
                """, problems), TerraformPlatform.NONE);

        assertThatThrownBy(problems::throwIfAny)
                .hasMessageContainingAll(
                        "did you mean 'inputs'",
                        "did you mean 'provisioners'",
                        "unknown start 'later'",
                        "'../aws' is not a source",
                        "'version' is missing",
                        "'nowhere'");
    }

    private static Path packagedNullProvider(HostMachine host) throws IOException {
        Optional<Path> packaged = ProviderMirror.packageFolders(host).stream()
                .map(plugins -> plugins.resolve("registry.terraform.io/hashicorp/null"))
                .filter(Files::isDirectory)
                .findFirst();
        assumeTrue(packaged.isPresent(), "conda-forge's terraform-provider-null is not installed");
        try (Stream<Path> versions = Files.list(packaged.get())) {
            return versions.findFirst().orElseThrow();
        }
    }
}
