package dev.shakedown.runtime.oci;

import dev.shakedown.runtime.TarArchives;
import dev.shakedown.spi.FileTree;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Where an image comes from. */
sealed interface ImageSource {
    /** What the engine knows it by. */
    String name();

    record Named(String name) implements ImageSource {
        private static final Pattern VALID = Pattern.compile("(?!.*\\.\\.)[A-Za-z0-9][\\w.:/@-]{0,400}");

        boolean isValid() {
            return VALID.matcher(name).matches();
        }
    }

    /** @param name holds a hash of all the rest, so the same content is built once */
    record Built(String name, FileTree context, String dockerfile, Map<String, String> arguments, String target)
            implements ImageSource {
        /** @param target empty for the last stage */
        static Built of(FileTree folder, String dockerfile, Map<String, String> arguments, String target) {
            FileTree context = DockerIgnore.apply(folder, dockerfile);
            List<String> parts = new ArrayList<>(List.of(dockerfile, Json.writeSorted(arguments), target));
            context.entries()
                    .forEach((path, entry) ->
                            parts.addAll(List.of(path, Hashes.hex(entry.content()) + TarArchives.isExecutable(entry))));
            String hash = Hashes.hex(parts.toArray(String[]::new)).substring(0, 24);
            return new Built("localhost/shakedown-built:" + hash, context, dockerfile, arguments, target);
        }
    }
}
