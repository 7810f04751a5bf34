package dev.shakedown.results.dotai;

import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.UserError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * The records below a folder.
 *
 * @param malformed a line for each file that was passed over, which names it
 */
record RecordFolder(Path folder, List<RecordSummary> summaries, List<String> malformed) {
    /** @param path a folder, or one file */
    static RecordFolder read(Path path) {
        Path root = FileSearch.real(path);
        List<RecordSummary> summaries = new ArrayList<>();
        List<String> malformed = new ArrayList<>();
        for (Path file : FileSearch.find(root, ".jsonl", malformed::add)) {
            try {
                List<JsonNode> records = RecordJson.read(file);
                for (int index = 0; index < records.size(); index++) {
                    summaries.add(RecordSummary.of(file, index, records.get(index)));
                }
            } catch (UserError e) {
                malformed.add(String.valueOf(e.getMessage()));
            }
        }
        return new RecordFolder(
                Files.isDirectory(root) ? root : requireNonNull(root.getParent()), summaries, malformed);
    }

    String name(Path file) {
        return folder.relativize(file).toString();
    }
}
