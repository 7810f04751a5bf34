package dev.shakedown.runtime.oci;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where an image keeps programs beyond the system's usual folders, as with conda in {@code /opt/conda}.
 *
 * @param path its PATH, without the folders that hold the contestant's working folder
 * @param kept the folders that checks take from the image, each with the libraries beside its programs
 */
record ProgramFolders(String path, List<String> kept) {
    static ProgramFolders of(String imagePath, String workFolder) {
        Path work = Path.of(workFolder);
        List<Path> folders = Stream.of(imagePath.split(":", -1))
                .filter(folder -> folder.startsWith("/"))
                .map(folder -> Path.of(folder).normalize())
                .filter(folder -> !work.startsWith(folder))
                .toList();
        return new ProgramFolders(
                folders.stream().map(Path::toString).collect(Collectors.joining(":")),
                folders.stream()
                        .map(folder -> {
                            Path prefix = requireNonNull(folder.getParent());
                            boolean shared = prefix.getNameCount() < 2
                                    || prefix.equals(Path.of("/usr/local"))
                                    || work.startsWith(prefix);
                            return (shared ? folder : prefix).toString();
                        })
                        .distinct()
                        .toList());
    }
}
