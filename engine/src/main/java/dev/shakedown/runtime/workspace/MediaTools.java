package dev.shakedown.runtime.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.shakedown.engine.solver.ReplyReader;
import dev.shakedown.engine.solver.ToolArguments;
import dev.shakedown.spi.AuxiliaryRequest;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.TextFiles;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The tools that send a file to the model's provider. The engine makes the call, so no key enters the sandbox. */
record MediaTools(ToolBackend backend, Model model) {
    private static final int MOST_LINES = 2_000;
    private static final int BATCH = 200;
    private static final int PAIRS_SHOWN = 3;

    /** By how their files start, read as Latin-1. */
    private static final Map<String, String> IMAGES = Map.of(
            "image/png",
            "\\x89PNG",
            "image/jpeg",
            "\\xff\\xd8\\xff",
            "image/gif",
            "GIF8",
            "image/webp",
            "RIFF....WEBP");

    private static final Map<String, String> SOUNDS = Map.of(
            "mp3", "ID3|\\xff[\\xe0-\\xff]",
            "wav", "RIFF....WAVE",
            "ogg", "OggS",
            "flac", "fLaC",
            "m4a", "....ftyp",
            "webm", "\\x1a\\x45\\xdf\\xa3");

    private record Pair(int first, int second, double similarity) {}

    String readImage(ToolArguments arguments) throws InterruptedException {
        String question = arguments.nonBlank("question");
        byte[] content = backend.load(arguments.path("path"));
        MessagePart.Image image =
                new MessagePart.Image(kind(content, IMAGES), Base64.getEncoder().encodeToString(content));
        return deliver(arguments, ReplyReader.visibleText(ask(new AuxiliaryRequest.DescribeImage(image, question))));
    }

    String transcribe(ToolArguments arguments) throws InterruptedException {
        byte[] content = backend.load(arguments.path("path"));
        AuxiliaryRequest auxiliary = new AuxiliaryRequest.Transcribe(
                kind(content, SOUNDS), Base64.getEncoder().encodeToString(content));
        return deliver(arguments, ask(auxiliary).message().text().strip());
    }

    String embedLines(ToolArguments arguments) throws InterruptedException {
        String path = arguments.path("path");
        InputProblems problems = new InputProblems();
        List<String> lines = TextFiles.decode(path, backend.load(path), problems)
                .orElseThrow(() -> new ToolError(path + " is not UTF-8 text"))
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        if (lines.isEmpty() || lines.size() > MOST_LINES) {
            throw new ToolError(
                    path + " has " + Texts.count(lines.size(), "line") + "; it must have 1 to " + MOST_LINES);
        }
        List<float[]> vectors = new ArrayList<>();
        for (int from = 0; from < lines.size(); from += BATCH) {
            AuxiliaryRequest batch =
                    new AuxiliaryRequest.Embed(lines.subList(from, Math.min(from + BATCH, lines.size())));
            vectors.addAll(AuxiliaryRequest.Embed.decode(ask(batch).message().text()));
        }
        Optional<String> output = arguments.optionalPath("output");
        if (output.isPresent()) {
            backend.save(
                    output.get(),
                    Json.writeSorted(IntStream.range(0, lines.size())
                            .mapToObj(at -> Map.of("text", lines.get(at), "vector", vectors.get(at)))
                            .toList()));
        }
        StringBuilder report = new StringBuilder("Embedded " + Texts.count(lines.size(), "line") + ".");
        for (Pair pair : closest(vectors)) {
            report.append(String.format(
                    Locale.ROOT,
                    "%n%nSimilarity %.4f:%n%s%n%s",
                    pair.similarity(),
                    lines.get(pair.first()),
                    lines.get(pair.second())));
        }
        return report.toString();
    }

    /** By cosine, best first. */
    private static List<Pair> closest(List<float[]> vectors) {
        double[] lengths = vectors.stream()
                .mapToDouble(vector -> Math.sqrt(dot(vector, vector)))
                .toArray();
        List<Pair> best = new ArrayList<>();
        for (int first = 0; first < vectors.size(); first++) {
            for (int second = first + 1; second < vectors.size(); second++) {
                double scale = lengths[first] * lengths[second];
                double similarity = scale == 0 ? 0 : dot(vectors.get(first), vectors.get(second)) / scale;
                if (best.size() < PAIRS_SHOWN || similarity > best.getLast().similarity()) {
                    best.add(new Pair(first, second, similarity));
                    best.sort(Comparator.comparingDouble(Pair::similarity).reversed());
                    best.subList(Math.min(PAIRS_SHOWN, best.size()), best.size())
                            .clear();
                }
            }
        }
        return best;
    }

    private static double dot(float[] left, float[] right) {
        double sum = 0;
        for (int at = 0; at < Math.min(left.length, right.length); at++) {
            sum += left[at] * right[at];
        }
        return sum;
    }

    /** Where the model is to blame, it may try again in another way. */
    private ModelReply ask(AuxiliaryRequest auxiliary) throws InterruptedException {
        try {
            ModelReply reply = model.reply(ModelRequest.of(auxiliary));
            ReplyReader.shortfall(reply).ifPresent(failure -> {
                throw new TrialFault(failure);
            });
            return reply;
        } catch (TrialFault fault) {
            throw fault.failure().blame() == Blame.MODEL
                    ? new ToolError(fault.failure().reason())
                    : fault;
        }
    }

    private String deliver(ToolArguments arguments, String text) throws InterruptedException {
        Optional<String> output = arguments.optionalPath("output");
        if (output.isPresent()) {
            backend.save(output.get(), text);
        }
        return text;
    }

    private static String kind(byte[] content, Map<String, String> starts) {
        String head = new String(content, 0, Math.min(content.length, 16), ISO_8859_1);
        SortedMap<String, String> kinds = new TreeMap<>(starts);
        return kinds.entrySet().stream()
                .filter(kind -> Pattern.compile(kind.getValue(), Pattern.DOTALL)
                        .matcher(head)
                        .lookingAt())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseThrow(() -> new ToolError("the file is none of: " + String.join(", ", kinds.keySet())));
    }
}
