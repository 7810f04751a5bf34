package dev.shakedown.benchmarks.aws;

import dev.shakedown.runtime.session.GuestOptions;
import dev.shakedown.util.input.InputNode;
import java.time.Duration;
import java.util.List;

/**
 * What {@code environment: aws} takes beyond the options of Terraform.
 *
 * @param setup a script that runs before the starting code is applied; it may be empty, as may the next
 * @param afterStart a script that runs after that
 * @param startsApplied whether the starting code is applied
 * @param shell for the tool loop
 */
record AwsOptions(String setup, String afterStart, boolean startsApplied, GuestOptions shell) {
    static final List<String> KEYS = List.of("setup", "after_start", "command_timeout");

    /** The provider waits for some resources, such as a queue's deletion, for over two minutes. */
    static final Duration TIMEOUT = Duration.ofMinutes(10);

    static AwsOptions read(InputNode options) {
        return new AwsOptions(
                options.get("setup").text().orElse(""),
                options.get("after_start").text().orElse(""),
                options.isMapping() && "applied".equals(options.get("start").value()),
                new GuestOptions("", options.get("command_timeout").duration().orElse(TIMEOUT), List.of(), List.of()));
    }
}
