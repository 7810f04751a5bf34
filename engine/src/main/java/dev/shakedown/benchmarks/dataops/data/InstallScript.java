package dev.shakedown.benchmarks.dataops.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A Python script that writes a trial's files, with their times, and its one argument to {@code owner.txt}. */
public final class InstallScript {
    private InstallScript() {}

    /** @param root the folder that it writes to, as the agent sees it */
    public static SitePage of(FileTree files, String root) {
        Base64.Encoder base64 = Base64.getEncoder();
        Map<String, Object> packed = new TreeMap<>();
        files.entries()
                .forEach((path, file) -> packed.put(
                        path,
                        List.of(
                                base64.encodeToString(file.content()),
                                file.modified().getEpochSecond())));
        String script = Placeholders.fill(
                JarResources.text(InstallScript.class, "installer.txt"),
                Map.of(
                        "root",
                        root,
                        "files",
                        base64.encodeToString(
                                BinaryWriting.deflate(Json.write(packed).getBytes(UTF_8)))));
        return request -> SitePage.PageResponse.text(200, "text/plain", script + "\n");
    }
}
