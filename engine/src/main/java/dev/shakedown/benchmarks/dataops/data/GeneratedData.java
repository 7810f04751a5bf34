package dev.shakedown.benchmarks.dataops.data;

import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What was generated for one trial.
 *
 * @param files by their path within the data folder
 * @param pages of the stand-in site, by their path
 * @param facts the right answers, which only checks see
 */
public record GeneratedData(FileTree files, Map<String, SitePage> pages, Map<String, Object> facts) {
    public static GeneratedData make(List<DatasetRequest> requests, Trial trial) {
        SortedMap<String, FileTree.Entry> files = new TreeMap<>(
                Placeholders.fill(trial.task().files(), trial.variables()).entries());
        Map<String, SitePage> pages = new HashMap<>();
        Map<String, Object> facts = new TreeMap<>();
        for (int index = 0; index < requests.size(); index++) {
            DatasetRequest request = requests.get(index);
            Map<String, String> options = new HashMap<>();
            request.options().forEach((key, value) -> options.put(key, Placeholders.fill(value, trial.variables())));
            request.dataset()
                    .make(new DatasetBuilder(
                            options, new SeededChoices(trial.random("dataset " + index)), files, pages, facts));
        }
        return new GeneratedData(new FileTree(files), Map.copyOf(pages), facts);
    }
}
