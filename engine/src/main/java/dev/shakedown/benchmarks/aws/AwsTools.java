package dev.shakedown.benchmarks.aws;

import dev.shakedown.benchmarks.terraform.TerraformProvider;
import dev.shakedown.benchmarks.terraform.ToolWrapper;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.spi.Agent;
import dev.shakedown.spi.HostMount;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code scripts/setup --aws} installs, and our own scripts around it. Nothing is read until it is needed. */
final class AwsTools {
    static final String ACCOUNT = "123456789012";
    static final String REGION = "eu-west-1";
    static final int PORT = 4566;
    static final String PYTHON = "/opt/aws/python/bin/python";
    static final String SCRIPTS = "/opt/aws-scripts";

    /** The key of the emulator's version among a sweep's tools. */
    static final String EMULATOR = "ministack";

    /** The provider reads a bucket's tags from a host that is named after the account. */
    static final String HOST_NAME = ACCOUNT + ".localhost";

    static final Map<String, String> VARIABLES = Map.of(
            "AWS_ACCESS_KEY_ID",
            "test",
            "AWS_SECRET_ACCESS_KEY",
            "test",
            "AWS_REGION",
            REGION,
            "AWS_DEFAULT_REGION",
            REGION,
            "AWS_EC2_METADATA_DISABLED",
            "true",
            "AWS_PAGER",
            "",
            "AWS_ENDPOINT_URL",
            "http://127.0.0.1:" + PORT,
            "AWS_ENDPOINT_URL_S3_CONTROL",
            "http://localhost:" + PORT);

    /** These are small, so they are installed in the usual way. */
    static final List<TerraformProvider> OTHER_PROVIDERS = List.of(
            new TerraformProvider("archive", "hashicorp/archive", "~> 2.0"),
            new TerraformProvider("random", "hashicorp/random", "~> 3.0"));

    private static final List<String> MODULES = List.of(
            "cloud",
            "deliveries",
            "emulator",
            "listing",
            "network_rules",
            "permissions",
            "reachability",
            "run_terraform",
            "tables");
    private static final Map<String, String> LAUNCHERS = Map.of(
            "terraform", "-I " + SCRIPTS + "/run_terraform.py " + ToolWrapper.TOOL,
            "aws", "-I /opt/aws/python/bin/aws",
            "python3", "");
    private static final Pattern EMULATOR_PACKAGE = Pattern.compile(EMULATOR + "-(.*)\\.dist-info");

    private final HostMachine host;
    private final Sandbox sandbox;
    private volatile @Nullable ToolWrapper wrapper;

    AwsTools(HostMachine host, Sandbox sandbox) {
        this.host = host;
        this.sandbox = sandbox;
    }

    /** Why no trial can run here. */
    Optional<String> obstacle() {
        if (sandbox.isOff()) {
            return Optional.of("AWS tasks need the sandbox, which alone keeps their calls from the real AWS");
        }
        return Files.isExecutable(folder().resolve("python/bin/python"))
                        && provider().isPresent()
                ? Optional.empty()
                : Optional.of("the AWS emulator or provider is not installed; scripts/setup --aws installs them");
    }

    /** Of the emulator and the provider. */
    Map<String, String> versions() {
        try (Stream<Path> files = Files.walk(folder().resolve("python/lib"), 3)) {
            String emulator = files.map(file -> EMULATOR_PACKAGE.matcher(String.valueOf(file.getFileName())))
                    .filter(Matcher::matches)
                    .map(name -> name.group(1))
                    .findFirst()
                    .orElseThrow(() -> new IOException("MiniStack is missing"));
            return new TreeMap<>(Map.of(EMULATOR, emulator, "hashicorp/aws", providerVersion()));
        } catch (IOException e) {
            throw new UserError(
                    "Cannot read " + folder() + ": " + TextFiles.explain(e)
                            + ". Delete it, and run scripts/setup --aws.",
                    e);
        }
    }

    /** Two threads may both make it, and make the same. */
    ToolWrapper wrapper() {
        ToolWrapper made = wrapper;
        if (made == null) {
            Path scripts = writeScripts();
            made = new ToolWrapper(
                    scripts.resolve("terraform"),
                    new TerraformProvider("aws", "hashicorp/aws", providerVersion()),
                    List.of(
                            new HostMount(folder(), "/opt/aws"),
                            new HostMount(provider().orElseThrow(), "/opt/aws-provider"),
                            new HostMount(scripts, SCRIPTS),
                            new HostMount(scripts.resolve("aws"), Agent.Folder.PROGRAMS + "/aws"),
                            new HostMount(scripts.resolve("python3"), Agent.Folder.PROGRAMS + "/python3")),
                    VARIABLES);
            wrapper = made;
        }
        return made;
    }

    private Path folder() {
        return host.tools().resolve("aws");
    }

    /** The one whose schemas were saved. */
    private Optional<Path> provider() {
        try {
            return Optional.of(host.tools()
                            .resolve(Files.readString(folder().resolve("provider"))
                                    .strip()))
                    .filter(Files::isRegularFile);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** The program lies in {@code VERSION/PLATFORM}. */
    private String providerVersion() {
        Path program =
                provider().orElseThrow(() -> new UserError("The AWS provider is gone. Run scripts/setup --aws."));
        return program.getName(program.getNameCount() - 3).toString();
    }

    /** Into a folder that is named after its contents. Each file appears whole, so several processes may write at once. */
    private Path writeScripts() {
        Map<String, String> files = new TreeMap<>();
        MODULES.forEach(name -> files.put(name + ".py", JarResources.text(AwsTools.class, name + ".py") + "\n"));
        LAUNCHERS.forEach(
                (name, arguments) -> files.put(name, "#!/bin/sh\nexec " + PYTHON + " " + arguments + " \"$@\"\n"));
        Path scripts =
                host.home().resolve("aws").resolve(Hashes.hex(files.toString()).substring(0, 16));
        Set<PosixFilePermission> forAll = PosixFilePermissions.fromString("rwxr-xr-x");
        try {
            Files.setPosixFilePermissions(Files.createDirectories(scripts), forAll);
            for (Map.Entry<String, String> file : files.entrySet()) {
                if (!Files.exists(scripts.resolve(file.getKey()))) {
                    Path draft = Files.writeString(Files.createTempFile(scripts, "draft-", ""), file.getValue());
                    Files.move(
                            Files.setPosixFilePermissions(draft, forAll),
                            scripts.resolve(file.getKey()),
                            StandardCopyOption.ATOMIC_MOVE);
                }
            }
            return scripts;
        } catch (IOException e) {
            throw new UserError("Cannot write to " + scripts + ": " + TextFiles.explain(e), e);
        }
    }
}
