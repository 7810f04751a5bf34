package dev.shakedown.runtime.oci;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.runtime.oci.ContainerSettings.Allowance;
import dev.shakedown.spi.FileTree;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.HostMachine;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuickTier
class ComposeReaderTest {
    private static final HostMachine HOST = new HostMachine(Map.of("TOKEN", "secret"), Path.of("/"));

    private static ContainerPlan plan(String compose, ContainerSettings settings) {
        FileTree files = FileTree.ofText(Map.of(
                "compose.yaml", compose, ".env", "TAG='7' # new\n", "web/Dockerfile", "FROM a", "web/page", "hi"));
        return ComposeReader.read(
                ContainerRequest.of("base", files), settings, HostVariables.allowed(HOST, settings.hostVariables()));
    }

    private static ContainerPlan main(String line, ContainerSettings settings) {
        return plan("services:\n  main:\n    " + line, settings);
    }

    @Test
    void readsServicesInTheOrderOfTheirNeeds() {
        ContainerPlan plan = plan("""
                \uFEFFx-shared: &shared
                  mem_limit: 1.5g
                services:
                  main:
                    depends_on: {web: {condition: service_healthy}}
                  web:
                    <<: *shared
                    build: ./web
                    command: sh -c 'echo "$$HOME"' a\\ b ""
                    environment: [VERSION=1.10, "TAG=${TAG}", "LEVEL=${TOKEN:-low}"]
                    ports: ["80:80"]
                    healthcheck: {test: [CMD, test, -f, a b], interval: 1m30s, start_period: 0s}
                  debug: {image: other, profiles: [debug], privileged: true}
                """.replace("\n", "\r\n"), ContainerSettings.DEFAULT);
        assertThat(plan.problems()).isEmpty();
        assertThat(plan.obstacles()).isEmpty();
        assertThat(plan.services()).extracting(ContainerService::name).containsExactly("web", "main");
        ContainerService web = plan.services().getFirst();
        assertThat(web.launch().command()).containsExactly("sh", "-c", "echo \"$HOME\"", "a b", "");
        assertThat(web.launch().variables()).isEqualTo(Map.of("VERSION", "1.10", "TAG", "7", "LEVEL", "low"));
        assertThat(web.caps()).isEqualTo(new ContainerCaps(1, 1536, 1024));
        assertThat(web.health())
                .isEqualTo(new HealthCheck(
                        List.of("test", "-f", "a b"),
                        Duration.ofSeconds(90),
                        Duration.ofSeconds(30),
                        Duration.ZERO,
                        3));
        assertThat(((ImageSource.Built) web.image()).context().entries()).containsOnlyKeys("Dockerfile", "page");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            privileged: true                                       | privileges
            cap_add: [SYS_ADMIN]                                   | privileges
            security_opt: [seccomp=unconfined]                     | privileges
            devices: [/dev/fuse]                                   | privileges
            pid: host                                              | privileges
            ipc: host                                              | privileges
            network_mode: host                                     | privileges
            volumes: ["/srv/data:/data:ro"]                        | mounts
            volumes: [{type: bind, source: /srv, target: /data}]   | mounts
            environment: [TOKEN]                                   | host_variables
            environment: {TOKEN: }                                 | host_variables
            command: echo $TOKEN                                   | host_variables
            user: ${OTHER:-${TOKEN}}                               | host_variables
            build: {context: web, args: [TOKEN]}                   | host_variables
            """)
    void whatReachesTheHostIsRefusedUnlessAllowed(String line, String remedy) {
        ContainerPlan refused = main(line, ContainerSettings.DEFAULT);
        assertThat(refused.obstacles())
                .singleElement()
                .asString()
                .startsWith("refused")
                .contains(remedy);
        assertThat(refused.services().toString()).doesNotContain("secret");
        ContainerPlan allowed = main(
                line,
                new ContainerSettings(
                        Set.of(Allowance.PRIVILEGES, Allowance.MOUNTS), Set.of("TOKEN"), List.of(), null, null, 100));
        assertThat(allowed.obstacles()).isEmpty();
        assertThat(allowed.problems()).isEmpty();
        assertThat(allowed.services().toString().contains("secret")).isEqualTo(line.contains("TOKEN"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            volumes_from: [other]                      | 'volumes_from'
            deploy: {replicas: 2}                      | 'replicas'
            volumes: ["web/../../keys:/keys"]          | outside its folder
            volumes: ["~/.ssh:/keys"]                  | outside its folder
            build: ..                                  | outside its folder
            network_mode: container:other              | container:other
            extra_hosts: ["h:host-gateway"]            | host-gateway
            """)
    void whatCannotBeHonouredIsNamed(String line, String named) {
        assertThat(main(line, ContainerSettings.DEFAULT).obstacles())
                .singleElement()
                .asString()
                .contains(named.replace("'", ""), "cannot honour");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            depends_on: [db]                  | there is no service 'db'
            depends_on: [main]                | can never start
            mem_limit: 512                    | must be a size
            cpus: 0                           | must be from
            image: a/../b                     | not the name of an image
            build: nowhere                    | there is no Dockerfile in nowhere
            command: echo "open               | never closed
            env_file: missing.env             | there is no file missing.env
            healthcheck: {test: [curl, x]}    | starts with CMD
            volumes: ["data:relative"]        | absolute path
            """)
    void aMistakeIsReportedWithItsPlace(String line, String message) {
        assertThat(main(line, ContainerSettings.DEFAULT).problems())
                .singleElement()
                .asString()
                .contains("environment/compose.yaml:", message);
    }

    private static ContainerPlan dockerfile(byte[] content) {
        FileTree files =
                new FileTree(new TreeMap<>(Map.of("Dockerfile", new FileTree.Entry(content, 0644, Instant.EPOCH))));
        return ComposeReader.read(
                ContainerRequest.of(null, files), ContainerSettings.DEFAULT, HostVariables.allowed(HOST, Set.of()));
    }

    @ParameterizedTest
    @CsvSource({"UTF-8", "UTF-16LE"})
    void aDockerfileAsWindowsSavesItGivesTheSameImage(Charset charset) {
        String clean = "FROM a\nRUN <<END\necho é\nEND\n";
        ContainerPlan saved = dockerfile(("\uFEFF" + clean.replace("\n", "\r\n")).getBytes(charset));
        ImageSource.Built image =
                (ImageSource.Built) saved.services().getFirst().image();
        assertThat(image.context().get("Dockerfile").orElseThrow().text()).isEqualTo(clean);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RUN --network=host true                                      | true
            run --mount=type=tmpfs,target=/a \\~# why~ --network=host true | true
            ADD --chmod=644 http://files.example/a /a                    | true
            ADD ["http://files.example/a", "/a"]                         | true
            ADD https://files.example/a /a                               | false
            RUN --network=none echo docker run --network=host            | false
            """)
    void aBuildStepOutsideThePacketFilterIsRefused(String step, boolean refused) {
        assertThat(dockerfile(("FROM a\n" + step.replace('~', '\n')).getBytes(UTF_8))
                        .obstacles())
                .hasSize(refused ? 1 : 0)
                .allMatch(reason -> reason.contains("this machine's network"));
    }

    @Test
    void aBuildIsNamedForTheFilesThatItCanSee() {
        Map<String, String> files = new HashMap<>(Map.of(
                "Dockerfile", "FROM a",
                ".dockerignore", "# notes\r\n**/*.md\r\n!README.md\r\n/build/\r\nDockerfile\r\n",
                "README.md", "",
                "docs/a.md", "",
                "build/out", "",
                "builder", ""));
        Supplier<ImageSource.Built> image =
                () -> ImageSource.Built.of(FileTree.ofText(files), "Dockerfile", Map.of(), "");
        ImageSource.Built first = image.get();
        assertThat(first.context().entries()).containsOnlyKeys("Dockerfile", ".dockerignore", "README.md", "builder");
        files.put("docs/a.md", "changed");
        assertThat(image.get().name()).isEqualTo(first.name());
        files.put("builder", "changed");
        assertThat(image.get().name()).isNotEqualTo(first.name());
    }
}
