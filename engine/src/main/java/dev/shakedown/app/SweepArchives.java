package dev.shakedown.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.store.ArchiveTransfer;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Json;
import dev.shakedown.util.Secrets;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Sweeps as files, for the command line and the HTTP API alike. */
public final class SweepArchives {
    private static final Pattern SECRET_VARIABLE = Pattern.compile("(?i).*(KEY|TOKEN|SECRET|PASSWORD)");

    /** A shorter password may be an ordinary word, such as "postgres", and masking it would change tasks and answers. */
    private static final int SHORTEST_OTHER_SECRET = 16;

    /** A key that stands in for none at a local server, such as "anything" or "lm-studio". */
    private static final Pattern STAND_IN = Pattern.compile("[a-z-]{0,15}");

    private final LazyStore store;
    private final HostMachine host;
    private final Secrets known;
    private final List<String> written;

    /** @param written the credentials that the configuration spells out */
    SweepArchives(LazyStore store, HostMachine host, Secrets known, List<String> written) {
        this.store = store;
        this.host = host;
        this.known = known;
        this.written = written;
    }

    /** @return how many values held a secret, which the file has as {@code [secret]} */
    public long export(StoredSweep sweep, OutputStream out) throws IOException, InterruptedException {
        return store.get().archives().write(sweep, secrets(sweep), out);
    }

    /** @param name what messages call the file */
    public ArchiveTransfer.Imported load(Path file, String name) throws InterruptedException {
        return store.get().archives().load(file, name);
    }

    /** A reply may repeat a key, and a suite's file may hold one. */
    private Secrets secrets(StoredSweep sweep) {
        Stream<String> keys = Stream.concat(
                        sweep.models().stream(),
                        Stream.ofNullable(sweep.settings().judge()))
                .map(model -> Json.MAPPER.<JsonNode>valueToTree(model.settings()))
                .flatMap(
                        settings -> Stream.of("api_key_env", "env").flatMap(name -> settings.findValues(name).stream()))
                .filter(JsonNode::isString)
                .flatMap(variable -> host.variable(variable.stringValue()).stream());
        Stream<String> others = Stream.concat(
                        known.all().stream(),
                        host.variables().entrySet().stream()
                                .filter(variable -> SECRET_VARIABLE
                                        .matcher(variable.getKey())
                                        .matches())
                                .map(Map.Entry::getValue))
                .filter(value -> value.length() >= SHORTEST_OTHER_SECRET);
        Secrets secrets = new Secrets();
        Stream.of(keys, written.stream(), others)
                .flatMap(values -> values)
                .map(value -> value.strip().replaceFirst("^(?i)(bearer|basic) ", ""))
                .filter(STAND_IN.asMatchPredicate().negate())
                // One secret may be the start of another, whose end would otherwise stay.
                .sorted(Comparator.comparingInt(String::length).reversed())
                .forEach(secret -> {
                    String quoted = Json.write(secret);
                    secrets.add(secret);
                    // As it reads in a file whose bytes are taken one by one.
                    secrets.add(new String(secret.getBytes(UTF_8), ISO_8859_1));
                    secrets.add(quoted.substring(1, quoted.length() - 1));
                });
        return secrets;
    }
}
