package dev.shakedown.benchmarks.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A folder of providers that trials install from, with no network. It appears whole or not at all, so several processes
 * may make it at once.
 *
 * @param providers with the exact versions that were found
 */
record ProviderMirror(Path folder, List<TerraformProvider> providers) {
    private static final Duration DOWNLOAD_TIME = Duration.ofMinutes(15);

    /** @throws UserError if a provider cannot be had */
    static ProviderMirror of(HostMachine host, TerraformExecutable tool, List<TerraformProvider> wanted)
            throws InterruptedException {
        String key = Hashes.hex(
                tool.registry(),
                System.getProperty("os.arch"),
                wanted.stream().map(TerraformProvider::requirement).toList().toString());
        Path folder = host.home().resolve("providers").resolve(key.substring(0, 16));
        try {
            if (!Files.isDirectory(folder)) {
                make(host, tool, wanted, folder);
            }
            List<TerraformProvider> found = new ArrayList<>();
            for (TerraformProvider provider : wanted) {
                try (Stream<Path> versions = Files.list(folder.resolve(address(tool, provider)))) {
                    versions.sorted()
                            .forEach(version -> found.add(new TerraformProvider(
                                    provider.name(),
                                    provider.source(),
                                    version.getFileName().toString())));
                }
            }
            return new ProviderMirror(folder, List.copyOf(found));
        } catch (IOException e) {
            throw new UserError("Cannot keep providers in " + folder + ": " + TextFiles.explain(e), e);
        }
    }

    /**
     * The same layout, with a two-line script for each provider. The tool hashes a provider twice in {@code init} and again
     * in every later command, which for one as large as azurerm is most of the work.
     *
     * @param location where commands see this mirror
     */
    FileTree launchers(String location) {
        SortedMap<String, FileTree.Entry> scripts = new TreeMap<>();
        try (Stream<Path> tree = Files.walk(folder)) {
            tree.filter(file -> Files.isRegularFile(file)
                            && String.valueOf(file.getFileName()).startsWith("terraform-provider-"))
                    .map(file -> folder.relativize(file).toString())
                    .forEach(path -> {
                        String script = "#!/bin/sh\nexec " + Texts.shellWord(location + "/" + path) + " \"$@\"\n";
                        scripts.put(path, new FileTree.Entry(script.getBytes(UTF_8), 0755, Instant.EPOCH));
                    });
        } catch (IOException e) {
            throw SandboxFolder.lost(e);
        }
        return new FileTree(scripts);
    }

    /** Copies files, following links, so that any user can read and run them. */
    static void copyReadableByAll(Path source, Path target) throws IOException {
        try (Stream<Path> tree = Files.walk(source, FileVisitOption.FOLLOW_LINKS)) {
            for (Path entry : tree.toList()) {
                Path copy = target.resolve(source.relativize(entry));
                if (Files.isDirectory(entry)) {
                    Files.createDirectories(copy);
                } else {
                    Files.copy(entry, copy, StandardCopyOption.REPLACE_EXISTING);
                }
                Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rwxr-xr-x"));
            }
        }
    }

    private static void make(HostMachine host, TerraformExecutable tool, List<TerraformProvider> wanted, Path folder)
            throws IOException, InterruptedException {
        Path draft =
                Files.createTempDirectory(Files.createDirectories(host.home().resolve("providers")), "draft-");
        try {
            Path all = draft.resolve("all");
            for (TerraformProvider provider : wanted) {
                Path module = Files.createTempDirectory(draft, "module-");
                install(host, tool, provider, module);
                copyReadableByAll(module.resolve(".terraform/providers"), all);
            }
            try {
                Files.move(all, folder, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                if (!Files.isDirectory(folder)) {
                    throw e;
                }
            }
        } finally {
            UntrustedTrees.delete(draft);
        }
    }

    /** By {@code init}, because {@code providers mirror} passes over local plugins and the user's own mirrors. */
    private static void install(HostMachine host, TerraformExecutable tool, TerraformProvider provider, Path module)
            throws IOException, InterruptedException {
        Files.writeString(
                module.resolve("main.tf"),
                "terraform {\n  required_providers {\n    " + provider.requirement() + "\n  }\n}\n");
        List<String> init = List.of(tool.path().toString(), "init", "-backend=false", "-input=false", "-no-color");
        Map<String, String> variables = new HashMap<>(host.variables());
        for (String name : List.of("TF_CLI_CONFIG_FILE", "TF_PLUGIN_CACHE_DIR")) {
            host.variable(name)
                    .ifPresent(path -> variables.put(
                            name, host.workingFolder().resolve(path).toString()));
        }
        Path packaged = module.resolve("packaged");
        if (gatherPackaged(host, tool, provider, packaged)) {
            List<String> local = new ArrayList<>(init);
            local.add("-plugin-dir=" + packaged);
            if (TerraformExecutable.command(module, variables, local)
                            .run(DOWNLOAD_TIME)
                            .exitCode()
                    == 0) {
                return;
            }
            UntrustedTrees.delete(module.resolve(".terraform"));
        }
        HostCommand.Result output =
                TerraformExecutable.command(module, variables, init).run(DOWNLOAD_TIME);
        if (output.exitCode() != 0) {
            throw new UserError("The provider " + provider.source() + " " + provider.version()
                    + " cannot be had. Put it in a local plugin folder, or name a mirror in your " + tool.product()
                    + " CLI configuration.\n" + TerraformDiagnostics.ofText(output.text()));
        }
    }

    /** Where conda's provider packages may lie: in {@code plugins}, beside {@code bin}. */
    static List<Path> packageFolders(HostMachine host) throws IOException {
        List<Path> prefixes = new ArrayList<>(List.of(host.tools()));
        host.variable("CONDA_PREFIX").map(Path::of).ifPresent(prefixes::add);
        for (Path program : Stream.of("tofu", "terraform")
                .flatMap(name -> host.program(name).stream())
                .toList()) {
            prefixes.add(program.toRealPath().resolve("../..").normalize());
        }
        return prefixes.stream().map(prefix -> prefix.resolve("plugins")).toList();
    }

    /** Packages use Terraform's host name, whichever the tool. */
    private static boolean gatherPackaged(
            HostMachine host, TerraformExecutable tool, TerraformProvider provider, Path target) throws IOException {
        List<Path> folders = new ArrayList<>(packageFolders(host));
        folders.add(tool.path().resolve("../../plugins").normalize());
        String address = address(tool, provider);
        Optional<Path> found = folders.stream()
                .flatMap(plugins -> Stream.of(address, address.replace(tool.registry(), "registry.terraform.io"))
                        .map(plugins::resolve))
                .filter(Files::isDirectory)
                .findFirst();
        if (found.isPresent()) {
            copyReadableByAll(found.get(), target.resolve(address));
        }
        return found.isPresent();
    }

    private static String address(TerraformExecutable tool, TerraformProvider provider) {
        String source = provider.source().toLowerCase(Locale.ROOT);
        return source.indexOf('/') == source.lastIndexOf('/') ? tool.registry() + "/" + source : source;
    }
}
