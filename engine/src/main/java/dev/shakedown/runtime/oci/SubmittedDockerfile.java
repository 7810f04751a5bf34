package dev.shakedown.runtime.oci;

import dev.shakedown.runtime.oci.DockerfileLines.Instruction;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Writes a contestant's Dockerfile anew, so that its build reaches nothing but its context and the task's images. The
 * builder never sees the contestant's own lines: each instruction becomes one line that was looked at here, so the two
 * cannot disagree about where an instruction starts.
 */
final class SubmittedDockerfile {
    private static final List<String> PLAIN = List.of(
            "ARG CMD ENTRYPOINT ENV EXPOSE HEALTHCHECK LABEL MAINTAINER STOPSIGNAL USER VOLUME WORKDIR".split(" ", -1));
    private static final List<String> DEFAULT_SHELL = List.of("/bin/sh", "-c");
    private static final Pattern CONTEXT_MOUNT = Pattern.compile(
            "--mount=(?!.*\\.\\.)((type=bind|(source|src|target|dst|destination)=[\\w./-]+|r[ow]|readonly)(,|$)){1,6}");
    private static final Pattern COPY_FLAG = Pattern.compile("--(chown|chmod|exclude)=[\\w${}:.*/+=,-]+|--parents");

    private final BaseImages bases;
    private final String label;
    private final boolean podman;
    private final StringBuilder text = new StringBuilder();
    private final Map<String, String> documents = new HashMap<>();
    private final List<String> stages = new ArrayList<>();
    private final List<List<String>> shells = new ArrayList<>();

    /** @param label {@code NAME=VALUE}, which every stage gets first. It also keeps other trials' layers from being reused. */
    SubmittedDockerfile(BaseImages bases, String label, boolean podman) {
        this.bases = bases;
        this.label = label;
        this.podman = podman;
    }

    /**
     * Call it once.
     *
     * @param name for the new Dockerfile
     * @param target the last stage to keep; empty for all
     * @return that file, and one for each here-document that is copied, by path
     * @throws SubmissionFailure naming what is refused
     */
    Map<String, String> rewrite(String original, Map<String, String> arguments, String target, String name) {
        Map<String, String> globals = new HashMap<>();
        for (Instruction instruction : DockerfileLines.read(original)) {
            if (instruction.keyword().equals("FROM")) {
                if (!target.isEmpty() && stages.contains(target.toLowerCase(Locale.ROOT))) {
                    break;
                }
                from(HostVariables.of(globals).expand(instruction.rest()));
            } else if (!stages.isEmpty()) {
                step(instruction, name);
            } else if (instruction.keyword().equals("ARG")) {
                for (String word : instruction.rest().split("\\s+", -1)) {
                    String[] halves = word.replaceAll("[\"']", "").split("=", 2);
                    String given =
                            halves.length == 2 ? HostVariables.of(globals).expand(halves[1]) : "";
                    globals.put(halves[0], arguments.getOrDefault(halves[0], given));
                }
                add("ARG", List.of(), instruction.rest());
            } else {
                throw refused(instruction.keyword() + " before FROM");
            }
        }
        if (!target.isEmpty() && !stages.contains(target.toLowerCase(Locale.ROOT))) {
            throw new SubmissionFailure("there is no stage " + Texts.abridge(target, 60));
        }
        documents.put(name, text.toString());
        return documents;
    }

    private void from(String rest) {
        String[] words = rest.replaceAll("[\"']", "").split("\\s+", -1);
        int parent = stages.lastIndexOf(words[0].toLowerCase(Locale.ROOT));
        String source =
                parent >= 0 ? "stage" + parent : words[0].equals("scratch") ? "scratch" : bases.digest(words[0]);
        add("FROM", List.of(), source + " AS stage" + stages.size());
        add("LABEL", List.of(), label);
        stages.add(words.length == 3 ? words[2].toLowerCase(Locale.ROOT) : " unnamed");
        shells.add(parent >= 0 ? shells.get(parent) : DEFAULT_SHELL);
        if (parent < 0 && !bases.setup(words[0]).isEmpty()) {
            run(List.of(), HealthCheck.script(bases.setup(words[0])));
        }
    }

    private void step(Instruction instruction, String name) {
        switch (instruction.keyword()) {
            case "RUN" -> run(instruction.flags(), words(instruction.rest()).orElseGet(() -> script(instruction)));
            case "COPY", "ADD" -> copy(instruction, name);
            case "SHELL" -> {
                List<String> shell = words(instruction.rest()).orElseThrow(() -> refused("a SHELL that is no list"));
                shells.set(shells.size() - 1, shell);
                add("SHELL", List.of(), json(shell));
            }
            default -> {
                if (!PLAIN.contains(instruction.keyword())) {
                    throw refused(instruction.keyword());
                }
                // Podman and Docker's classic builder do not know this flag, which only makes the first tries come
                // sooner.
                add(
                        instruction.keyword(),
                        instruction.flags().stream()
                                .filter(flag -> !flag.startsWith("--start-interval="))
                                .toList(),
                        instruction.rest());
            }
        }
    }

    private void run(List<String> flags, List<String> command) {
        // Docker is told so for the whole build.
        List<String> kept = new ArrayList<>(podman ? List.of("--network=none") : List.of());
        for (String flag : flags) {
            if (CONTEXT_MOUNT.matcher(flag).matches()) {
                kept.add(needsPodman(
                        flag.contains("type=bind") ? flag : flag.replace("--mount=", "--mount=type=bind,")));
            } else if (!flag.matches("--network=(none|default)|--mount=(.*,)?type=(cache|tmpfs)(,.*)?")) {
                // A cache would be shared with other trials. Without its mount, the files stay in the layer.
                throw refused("RUN " + flag);
            }
        }
        add("RUN", kept, json(command));
    }

    private List<String> script(Instruction instruction) {
        String script = instruction.rest();
        if (DockerfileLines.HERE_DOCUMENT.matcher(script).matches()) {
            script = body(instruction.documents().getFirst());
        } else if (!instruction.documents().isEmpty()) {
            script += "\n" + String.join("", instruction.documents());
        }
        return Stream.concat(shells.getLast().stream(), Stream.of(script)).toList();
    }

    private void copy(Instruction instruction, String name) {
        List<String> flags = new ArrayList<>();
        for (String flag : instruction.flags()) {
            if (flag.startsWith("--from=") && instruction.keyword().equals("COPY")) {
                flags.add("--from=" + source(flag.substring("--from=".length()).replaceAll("[\"']", "")));
            } else if (COPY_FLAG.matcher(flag).matches()) {
                flags.add(flag.startsWith("--chown") ? flag : needsPodman(flag));
            } else if (!flag.matches("--link(=true|=false)?")) {
                throw refused(instruction.keyword() + " " + flag);
            }
        }
        String rest = instruction.rest();
        List<MatchResult> starts =
                DockerfileLines.HERE_DOCUMENT.matcher(rest).results().toList();
        for (int index = 0; index < instruction.documents().size(); index++) {
            String path =
                    name + "-" + documents.size() + "/" + starts.get(index).group(3);
            documents.put(path, body(instruction.documents().get(index)));
            rest = rest.replace(starts.get(index).group(), path);
        }
        // The engine itself would fetch an address, also one that is put together from variables.
        if (instruction.keyword().equals("ADD") && !rest.matches("[\\w\\s./*?,\"\\[\\]-]+")) {
            throw refused("ADD with anything but plain paths");
        }
        add(instruction.keyword(), flags, rest);
    }

    private String source(String from) {
        int stage =
                from.matches("\\d{1,4}") ? Integer.parseInt(from) : stages.lastIndexOf(from.toLowerCase(Locale.ROOT));
        return stage >= 0 && stage < stages.size() - 1 ? "stage" + stage : bases.digest(from);
    }

    private void add(String keyword, List<String> flags, String rest) {
        String line = String.join(" ", keyword, String.join(" ", flags), rest).strip();
        // A builder takes quotes out of a flag, and joins a line that ends in a backslash with the next.
        if (rest.matches("(?s)[\"'\\\\\\p{Z}\\p{C}]*-[\"'\\\\]*-.*") || line.matches("(?s).*\\\\[\\s\\p{Z}\\p{C}]*")) {
            throw refused(line);
        }
        text.append(line).append('\n');
    }

    private String needsPodman(String flag) {
        if (!podman) {
            throw new TrialFault(
                    FailureCause.UNSUPPORTED,
                    "Docker's classic builder lacks " + Texts.abridge(flag, 60) + "; podman 5 has it");
        }
        return flag;
    }

    private static String body(String document) {
        return document.substring(0, document.lastIndexOf('\n', document.length() - 2) + 1);
    }

    /** With nothing in it that could be taken for the start of a here-document. */
    private static String json(List<String> words) {
        return Json.write(words).replace("<", "\\u003c");
    }

    /** Empty unless the text is a JSON list of strings. */
    private static Optional<List<String>> words(String text) {
        try {
            JsonNode list = Json.MAPPER.readTree(text);
            return list.isArray() && list.valueStream().allMatch(JsonNode::isString)
                    ? Optional.of(list.valueStream().map(JsonNode::asString).toList())
                    : Optional.empty();
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }

    private static SubmissionFailure refused(String what) {
        return new SubmissionFailure("the Dockerfile is refused for: " + Texts.abridge(what, 200));
    }
}
