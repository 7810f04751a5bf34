package dev.shakedown.results.ranking;

import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes models' names out of text. Every name goes from every attempt, so that a gap points at nobody. */
final class ModelNameRemover {
    /** What models call themselves, whatever a sweep calls them. */
    private static final String FAMILIES =
            "(?:chatgpt|gpt|openai|claude|anthropic|gemini|gemma|llama|mistral|deepseek|qwen|grok)(?:[\\w.-]*\\w)?";

    private final Pattern names;

    ModelNameRemover(StoredSweep sweep, List<StoredTrial> trials) {
        String known = trials.stream()
                .flatMap(trial -> {
                    StoredModel model = sweep.models().get(trial.key().model());
                    return Stream.of(
                            model.name(),
                            String.valueOf(model.settings().getOrDefault("id", "")),
                            trial.effort().servedBy());
                })
                .flatMap(name -> Stream.of(name, name.substring(name.lastIndexOf('/') + 1)))
                // Shorter ones are ordinary words and numbers, which the judge needs.
                .filter(name -> name.length() > 2 || name.matches("\\p{L}\\d"))
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(name -> Pattern.quote(name) + "|")
                .collect(Collectors.joining());
        names = Pattern.compile("(?iU)(?<!\\w)(?:" + known + FAMILIES + ")(?!\\w)");
    }

    String hide(String text) {
        return names.matcher(text).replaceAll("[name]");
    }
}
