package dev.shakedown.runtime.oci;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of a contestant's files before any engine sees them. */
class SubmittedFilesTest {
    private static final BaseImages BASES = new BaseImages(
            Map.of("alpine:3", new ContainerImage("sha256:a", "", "/", false, Set.of(), HealthCheck.NONE)), Map.of());

    @Test
    void eachInstructionBecomesOneLineWithNoNetwork() {
        Map<String, String> files = rewrite("""
                # syntax=example/frontend
                ARG TAG="3"
                from --platform=$BUILDPLATFORM docker.io/library/alpine:${TAG} as Build
                RUN --mount=type=cache,target=/cache one \\
                  # between
                  && two
                RUN <<END
                FROM elsewhere
                END
                FROM scratch
                COPY --link --from=build /a /b
                COPY <<-"TEXT" /c
                \thello
                \tTEXT
                """.replace("\n", "\r\n"), true);

        assertThat(files).containsEntry("new-0/TEXT", "hello\n").containsEntry("new", """
                ARG  TAG="3"
                FROM  sha256:a AS stage0
                LABEL  group=1
                RUN --network=none ["/bin/sh","-c","one   && two"]
                RUN --network=none ["/bin/sh","-c","FROM elsewhere\\n"]
                FROM  scratch AS stage1
                LABEL  group=1
                COPY --from=stage0 /a /b
                COPY  new-0/TEXT /c
                """);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FROM example.invalid/other",
                "FROM oci-archive:image.tar",
                "COPY --from=other /a /b",
                "COPY --from=7 /a /b",
                "COPY \"--from=other\" /a /b",
                "ADD https://example.invalid/a /b",
                "ADD $PLACE /b",
                "RUN --network=host true",
                "RUN --security=insecure true",
                "RUN --mount=type=secret,id=a true",
                "RUN --mount=type=bind,source=../a,target=/b true",
                "RUN --mount=type=bind,from=other,target=/b true",
                "ONBUILD RUN true",
                "ENV A=b\\\\\n\n",
                "RUN <<END"
            })
    void whatCouldReachBeyondTheBuildIsRefused(String line) {
        assertThatThrownBy(() -> rewrite("FROM alpine:3\n" + line, true)).isInstanceOf(SubmissionFailure.class);
    }

    @Test
    void whatDockersBuilderLacksIsNotTheContestantsFault() {
        assertThatThrownBy(() -> rewrite("FROM alpine:3\nCOPY --chmod=755 a b", false))
                .isInstanceOf(TrialFault.class)
                .hasMessageContaining("--chmod=755");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'privileged': true",
                "'cap_add': ['NET_ADMIN']",
                "'network_mode': 'host'",
                "'pid': 'host'",
                "'extra_hosts': ['machine=host-gateway']",
                "'environment': {'A': '$HOME'}",
                "'volumes': [{'type': 'bind', 'source': '/example', 'target': '/a'}]",
                "'volumes': [{'type': 'bind', 'source': './../example', 'target': '/a'}]",
                "'volumes': [{'type': 'volume', 'source': 'data', 'target': '/a:O,upperdir=/example'}]"
            })
    void aServiceGetsNothingOfThisMachine(String setting) {
        assertThat(plan("'tty': true").services()).hasSize(1);
        assertThatThrownBy(() -> plan(setting))
                .isInstanceOf(SubmissionFailure.class)
                .hasMessageNotContaining("To allow");
    }

    private static ContainerPlan plan(String setting) {
        String project = "{'services': {'web': {'image': 'alpine:3', " + setting + "}}}";
        return SubmittedProject.plan(Json.MAPPER.readTree(project.replace('\'', '"')), FileTree.EMPTY);
    }

    private static Map<String, String> rewrite(String dockerfile, boolean podman) {
        return new SubmittedDockerfile(BASES, "group=1", podman).rewrite(dockerfile, Map.of(), "", "new");
    }
}
