package dev.shakedown.runtime.oci;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.spi.FileTree;
import dev.shakedown.util.Json;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(600)
class SubmittedProjectTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itIsBuiltAndRunWithOnlyALoopbackAndLeavesNothing(boolean keepsLayers) throws InterruptedException {
        ContainerHost host = TestingContainers.host();
        BaseImages bases = SubmittedProject.prepare(host, Map.of(TestingContainers.BASE_IMAGE, ""), "");
        FileTree files = FileTree.ofText(Map.of("Dockerfile", """
                FROM localhost/shakedown-base:1 AS first
                LABEL made-by=SubmittedProjectTest
                RUN cat /proc/net/dev >/during-the-build
                FROM localhost/shakedown-base:1
                LABEL made-by=SubmittedProjectTest
                COPY --from=first /during-the-build /
                HEALTHCHECK CMD echo well
                CMD ["sleep", "600"]
                """));
        List<String> before = labelledImages(host);

        try (SubmittedProject project = new SubmittedProject(host, bases, keepsLayers, TestingContainers.newTrial())) {
            project.start(Json.MAPPER.readTree("{\"services\": {\"main\": {\"build\": \".\"}}}"), files);

            String devices = project.run("main", "grep -ho '^ *[a-z0-9]*:' /during-the-build /proc/net/dev")
                    .output();
            assertThat(Pattern.compile("\\w+").matcher(devices).results().map(MatchResult::group))
                    .containsExactly("lo", "lo");
            assertThat(project.run("main", "tr '\\0' ' ' </proc/1/cmdline").output())
                    .isEqualTo("sleep 600");
            assertThat(project.run("main", null).output()).isEqualTo("well");
            assertThat(labelledImages(host)).hasSizeGreaterThan(before.size());
        }

        assertThat(labelledImages(host)).isSubsetOf(before);
    }

    /** Those that were made of this test's Dockerfile, its stages and steps included. */
    private static List<String> labelledImages(ContainerHost host) throws InterruptedException {
        DockerApi api = host.connection().engine().api();
        String filter = DockerApi.escape(Json.write(Map.of("label", List.of("made-by=SubmittedProjectTest"))));
        return api.get("/images/json?all=1&filters=" + filter)
                .valueStream()
                .map(image -> image.path("Id").asString())
                .toList();
    }
}
