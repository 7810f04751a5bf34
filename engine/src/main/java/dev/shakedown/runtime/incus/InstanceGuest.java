package dev.shakedown.runtime.incus;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.BoundedWebClient;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Texts;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.client.HttpRequest;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The inside of an instance: its shell and its files. */
public record InstanceGuest(IncusApi api, String path) {
    /** The kernel takes at most 128 KiB in one variable. */
    public static final int LONGEST_SCRIPT = 100_000;

    private static final String SHELL = JarResources.text(InstanceGuest.class, "shell.sh");
    private static final String KILL = JarResources.text(InstanceGuest.class, "kill.sh");
    private static final int LARGEST_FILE = 16 << 20;
    private static final Duration BRIEF = Duration.ofSeconds(30);

    /** A path through a file or a loop of links, which the daemon reports as its own failure. */
    private static final Pattern NO_SUCH_PATH = Pattern.compile("not a directory|too many levels of symbolic links");

    /** Incus and LXD each have their own names for a file's headers. */
    private static final List<String> HEADER_FAMILIES = List.of("X-Incus-", "X-LXD-");

    public enum Mode {
        /** In the root folder, with the two output streams apart. */
        SCRIPT,
        /** As at a prompt: in root's home, with all output on one stream. */
        SESSION
    }

    /** Runs a script as root. If it overruns, all that it started is killed. */
    public InstanceCommand.Result run(
            String script, Mode mode, Map<String, String> variables, byte[] input, Duration limit)
            throws InterruptedException {
        String tag = Hashes.hex(script).substring(0, 12);
        Map<String, String> environment = new HashMap<>(variables);
        // In the arguments, the script would be found by its own 'pgrep -f'.
        environment.put("COMMAND_TEXT", script);
        environment.put("COMMAND_ID", tag);
        environment.put("DEBIAN_FRONTEND", "noninteractive");
        InstanceCommand.Result result = execute(List.of(SHELL, "sh", Texts.label(mode)), environment, input, limit);
        if (result.overrun() != null) {
            try {
                execute(List.of(KILL, "sh", tag), Map.of(), new byte[0], BRIEF);
            } catch (IncusRefusal refusal) {
                // The command left no room for another. The instance's limits hold it until the trial ends.
            }
        }
        return result;
    }

    InstanceCommand.Result run(String script, Duration limit) throws InterruptedException {
        return run(script, Mode.SCRIPT, Map.of(), new byte[0], limit);
    }

    /**
     * Reads through the daemon, so that no program in the instance has a say. Empty unless it is a regular file.
     *
     * @throws TrialFault blaming the model if the file is too large or never ends
     */
    public Optional<byte[]> read(String file) throws InterruptedException {
        BoundedWebClient.Response response;
        try {
            response = api.connection()
                    .send(HttpMethod.GET, api.uri(filePath(file)), HttpRequest::send, LARGEST_FILE, BRIEF);
        } catch (TimeoutException e) {
            throw new IncusRefusal(0, file + " cannot be read to its end");
        }
        if (response.status() == 404) {
            return Optional.empty();
        }
        if (response.status() != 200) {
            try {
                api.open(response);
            } catch (IncusRefusal refusal) {
                if (NO_SUCH_PATH.matcher(refusal.reason()).find()) {
                    return Optional.empty();
                }
                throw refusal;
            }
        }
        if (HEADER_FAMILIES.stream()
                .noneMatch(family -> "file".equals(response.headers().get(family + "type")))) {
            return Optional.empty();
        }
        if (!response.whole()) {
            throw new TrialFault(
                    FailureCause.RESOURCE_LIMIT, file + " is larger than " + (LARGEST_FILE >> 20) + " MiB");
        }
        return Optional.of(response.body().getBytes());
    }

    /** Lays files over the root folder. A file or folder that is there already keeps its owner and mode. */
    public void write(FileTree files) throws InterruptedException {
        Set<String> folders = new HashSet<>();
        for (Map.Entry<String, FileTree.Entry> file : files.entries().entrySet()) {
            String name = file.getKey();
            for (int slash = name.indexOf('/'); slash > 0; slash = name.indexOf('/', slash + 1)) {
                if (folders.add(name.substring(0, slash))) {
                    push(name.substring(0, slash), "directory", 0755, new byte[0]);
                }
            }
            // The other bits come from the umask of whoever checked the suite out, and are no part of the task.
            int mode = (file.getValue().mode() & 0100) == 0 ? 0644 : 0755;
            push(name, "file", mode, file.getValue().content());
        }
    }

    private void push(String name, String type, int mode, byte[] content) throws InterruptedException {
        MultiMap headers = MultiMap.caseInsensitiveMultiMap().add("Content-Type", "application/octet-stream");
        for (String family : HEADER_FAMILIES) {
            headers.addAll(Map.of(
                    family + "type",
                    type,
                    family + "mode",
                    "0" + Integer.toOctalString(mode),
                    family + "uid",
                    "0",
                    family + "gid",
                    "0"));
        }
        api.send(
                HttpMethod.POST,
                filePath("/" + name),
                request -> request.putHeaders(headers).sendBuffer(Buffer.buffer(content)),
                IncusApi.PATIENCE);
    }

    private InstanceCommand.Result execute(
            List<String> arguments, Map<String, String> environment, byte[] input, Duration limit)
            throws InterruptedException {
        List<String> command =
                Stream.concat(Stream.of("/bin/sh", "-c"), arguments.stream()).toList();
        return InstanceCommand.run(
                api, path, Map.of("command", command, "environment", environment, "cwd", "/"), input, limit);
    }

    private String filePath(String file) {
        return path + "/files?path=" + IncusApi.escape(file);
    }
}
