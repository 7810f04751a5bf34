package dev.shakedown.runtime.incus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.benchmarks.incus.TestingIncus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImageFilesTest {
    @TempDir
    Path folder;

    /** The daemon hashes what it receives, so it finds the fingerprint only if every byte arrived. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anImageInOneFileOrTwoIsUploadedOnce(boolean split) throws Exception {
        IncusApi api = TestingIncus.api();
        byte[] content = new byte[3 << 20];
        new Random(1).nextBytes(content);
        Files.write(Files.createDirectory(folder.resolve("rootfs")).resolve("content"), content);
        Files.writeString(folder.resolve("metadata.yaml"), "architecture: x86_64\ncreation_date: 1\n");
        ImageFiles image = ImageFiles.of(
                split
                        ? List.of(archive("metadata.tar", "metadata.yaml"), archive("root.tar", "rootfs"))
                        : List.of(archive("image.tar", "metadata.yaml", "rootfs")));
        try {
            assertThat(image.install(api, "uploaded")).isTrue();
            assertThat(image.install(api, "uploaded")).isFalse();
            assertThat(api.get("/images/aliases/uploaded").path("target").asString())
                    .isEqualTo(image.fingerprint());
        } finally {
            api.delete("/images/" + image.fingerprint());
        }
    }

    private Path archive(String name, String... members) throws IOException, InterruptedException {
        List<String> command =
                Stream.concat(Stream.of("tar", "-cf", name), Stream.of(members)).toList();
        assertThat(new ProcessBuilder(command)
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        return folder.resolve(name);
    }
}
