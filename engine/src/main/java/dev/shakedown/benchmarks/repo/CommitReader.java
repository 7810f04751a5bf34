package dev.shakedown.benchmarks.repo;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.reply.FencedBlock;
import dev.shakedown.engine.reply.MarkdownReply;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.JsonList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

/** Finds the commit in a reply, which may have prose or a fence around it. */
final class CommitReader {
    private static final String KEY = "file_to_change";
    private static final int MOST_TRIES = 2_000;

    /** A try that fails may have read to the end of the reply. */
    private static final long MOST_READ_IN_VAIN = 20_000_000;

    /** Applying a file costs a pass over the repository's names, and applying a snippet a pass over its file. */
    private static final int MOST_FILES = 200;

    private static final int MOST_SNIPPETS = 1_000;

    /** Small models break lines inside strings, and leave a comma after the last item. */
    private static final ObjectReader READER = Json.MAPPER
            .reader()
            .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .with(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .with(JsonReadFeature.ALLOW_TRAILING_COMMA);

    private CommitReader() {}

    /** Of several commits, the last counts. One in a fenced block goes before any that the prose quotes. */
    static SnippetCommit read(String reply) throws UnusableCommit {
        Optional<String> fenced = MarkdownReply.of(reply).blocks().reversed().stream()
                .map(FencedBlock::body)
                .filter(body -> body.contains('"' + KEY + '"'))
                .findFirst();
        if (fenced.isEmpty()) {
            return last(reply);
        }
        try {
            return last(fenced.get());
        } catch (UnusableCommit e) {
            // A string with raw line breaks may hold a fence of its own, which ends the block too soon.
            return last(reply);
        }
    }

    private static SnippetCommit last(String reply) throws UnusableCommit {
        char[] text = reply.toCharArray();
        int firstKey = reply.indexOf('"' + KEY + '"');
        JsonNode found = null;
        String problem = "it has no JSON object with the key \"" + KEY + "\"";
        int start = reply.indexOf('{');
        long inVain = 0;
        for (int tries = 0; start >= 0 && firstKey >= 0 && tries < MOST_TRIES && inVain < MOST_READ_IN_VAIN; tries++) {
            int next = start + 1;
            JsonParser parser = READER.createParser(text, start, text.length - start);
            try (parser) {
                JsonNode object = requireNonNull(READER.readTree(parser));
                found = object.has(KEY) ? object : found;
                next = Math.max(next, start + (int) parser.currentLocation().getCharOffset());
            } catch (JacksonException e) {
                inVain += (e.getLocation() == null ? parser.currentLocation() : e.getLocation()).getCharOffset();
                problem = start < firstKey ? "its JSON is not valid: " + JsonList.explain(e) : problem;
            }
            start = reply.indexOf('{', next);
        }
        if (found == null) {
            throw new UnusableCommit(problem);
        }
        List<SnippetCommit.File> files = new ArrayList<>();
        for (JsonNode file : list(found, KEY)) {
            files.add(file(file));
        }
        if (files.size() > MOST_FILES
                || files.stream().mapToInt(file -> file.snippets().size()).sum() > MOST_SNIPPETS) {
            throw new UnusableCommit("a commit may have at most " + Texts.count(MOST_FILES, "file") + " and "
                    + Texts.count(MOST_SNIPPETS, "snippet"));
        }
        return new SnippetCommit(files);
    }

    static Optional<SnippetCommit> find(String reply) {
        try {
            return Optional.of(read(reply));
        } catch (UnusableCommit e) {
            return Optional.empty();
        }
    }

    private static SnippetCommit.File file(JsonNode file) throws UnusableCommit {
        String label = text(file, "mode");
        SnippetCommit.Mode mode = Arrays.stream(SnippetCommit.Mode.values())
                .filter(known -> known.name().equalsIgnoreCase(label))
                .findFirst()
                .orElseThrow(
                        () -> new UnusableCommit("\"mode\" must be create, overwrite, change, delete or rename, not "
                                + Json.write(Texts.abridge(label, 40))));
        boolean renames = mode == SnippetCommit.Mode.RENAME;
        boolean noChanges = mode == SnippetCommit.Mode.DELETE || (renames && !file.hasNonNull("changes"));
        List<SnippetCommit.Snippet> snippets = new ArrayList<>();
        for (JsonNode change : noChanges ? List.<JsonNode>of() : list(file, "changes")) {
            boolean needless = mode != SnippetCommit.Mode.CHANGE && !renames && !change.hasNonNull("original_snippet");
            snippets.add(new SnippetCommit.Snippet(
                    needless ? "" : text(change, "original_snippet"), text(change, "changed_snippet")));
        }
        return new SnippetCommit.File(text(file, "file_path"), mode, snippets, renames ? text(file, "new_path") : null);
    }

    private static JsonNode list(JsonNode parent, String key) throws UnusableCommit {
        if (!parent.path(key).isArray()) {
            throw new UnusableCommit("\"" + key + "\" must be a list");
        }
        return parent.path(key);
    }

    private static String text(JsonNode parent, String key) throws UnusableCommit {
        if (!parent.path(key).isString()) {
            throw new UnusableCommit("\"" + key + "\" must be a string");
        }
        return parent.path(key).stringValue();
    }
}
