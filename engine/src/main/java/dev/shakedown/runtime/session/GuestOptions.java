package dev.shakedown.runtime.session;

import dev.shakedown.util.input.InputNode;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * The options that every {@link GuestEnvironment} has.
 *
 * @param setup a script, which may be empty
 * @param artifacts files and folders to keep with the trial
 */
public record GuestOptions(String setup, Duration commandTimeout, List<String> artifacts, List<TaskService> services) {
    public static final GuestOptions DEFAULT = new GuestOptions("", Duration.ofMinutes(1), List.of(), List.of());

    /** @param ownKeys the environment's other keys, besides {@code type}. Any further key is reported. */
    public static GuestOptions read(InputNode options, String... ownKeys) {
        if (options.isMapping()) {
            options.allow(Stream.concat(
                            Stream.of("type", "setup", "services", "command_timeout", "artifacts"), Stream.of(ownKeys))
                    .toArray(String[]::new));
        }
        List<String> artifacts = options.get("artifacts").texts();
        if (artifacts.stream().anyMatch(path -> path.isBlank() || ("/" + path + "/").contains("/../"))) {
            options.get("artifacts").problem("'artifacts' takes paths without '..', such as out/report.txt");
        }
        return new GuestOptions(
                options.get("setup").text().orElse(""),
                options.get("command_timeout").duration().orElse(DEFAULT.commandTimeout),
                artifacts,
                TaskService.readAll(options.get("services")));
    }
}
