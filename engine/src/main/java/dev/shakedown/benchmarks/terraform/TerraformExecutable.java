package dev.shakedown.benchmarks.terraform;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code tofu} or {@code terraform} program.
 *
 * @param product "OpenTofu" or "Terraform", as the program calls itself
 */
public record TerraformExecutable(Path path, String product, String version) {
    private static final Pattern BANNER = Pattern.compile("^(OpenTofu|Terraform) v(\\S+)", Pattern.MULTILINE);

    /** @throws UserError if none is found, or the one that is found does not work */
    static TerraformExecutable find(HostMachine host) throws InterruptedException {
        Path path = host.variable("SHAKEDOWN_TERRAFORM")
                .map(choice -> chosen(host, choice))
                .or(() -> host.program("tofu"))
                .or(() -> host.program("terraform"))
                .orElseThrow(
                        () -> new UserError(
                                "Neither tofu nor terraform is installed. Run scripts/setup, or set SHAKEDOWN_TERRAFORM to the program."));
        try {
            String said = command(
                            host.workingFolder().toAbsolutePath().getRoot(),
                            host.variables(),
                            List.of(path.toString(), "version"))
                    .run(Duration.ofMinutes(1))
                    .text();
            Matcher banner = BANNER.matcher(said);
            if (!banner.find()) {
                throw new UserError(path + " is neither OpenTofu nor Terraform. Asked for its version, it said: "
                        + Texts.abridge(said.strip(), 300));
            }
            return new TerraformExecutable(path.toRealPath(), banner.group(1), banner.group(2));
        } catch (IOException e) {
            throw new UserError(path + " does not run: " + TextFiles.explain(e), e);
        }
    }

    /** The tool outside the sandbox, where it only gets the engine's own arguments and files. */
    static HostCommand command(Path folder, Map<String, String> variables, List<String> line) {
        Map<String, String> kept = new HashMap<>(variables);
        kept.keySet().removeIf(name -> name.matches("TF_(CLI_ARGS.*|LOG.*|DATA_DIR|WORKSPACE)"));
        kept.put("CHECKPOINT_DISABLE", "1");
        return new HostCommand(line, folder, kept);
    }

    /** The name of the product's command. */
    public String command() {
        return product.equals("OpenTofu") ? "tofu" : "terraform";
    }

    /** The host that a provider's source means when it names none. */
    public String registry() {
        return product.equals("OpenTofu") ? "registry.opentofu.org" : "registry.terraform.io";
    }

    private static Path chosen(HostMachine host, String choice) {
        Optional<Path> found = choice.contains("/")
                ? Optional.of(host.workingFolder().resolve(choice))
                        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                : host.program(choice);
        return found.orElseThrow(
                () -> new UserError("SHAKEDOWN_TERRAFORM is '" + choice + "', and there is no such program."));
    }
}
