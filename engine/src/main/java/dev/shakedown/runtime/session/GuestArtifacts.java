package dev.shakedown.runtime.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.Guest;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Keeps a guest's text files with the trial, under {@code artifacts/}. What cannot be kept never changes a grade. */
public final class GuestArtifacts {
    private static final int MOST_FILES = 100;
    private static final int LONGEST_TEXT = 200_000;

    private final Guest guest;
    private final Trial trial;
    private final List<String> omissions = new ArrayList<>();
    private int files;

    public GuestArtifacts(Guest guest, Trial trial) {
        this.guest = guest;
        this.trial = trial;
    }

    /** @param paths files and folders, which may hold placeholders */
    public void keep(List<String> paths) throws InterruptedException {
        for (String written : paths) {
            String path = Placeholders.fill(written, trial.variables());
            try {
                Optional<byte[]> file = guest.read(path);
                int before = files;
                if (file.isPresent()) {
                    keep(path, file.get());
                } else {
                    guest.copyOut(path).entries().forEach((name, entry) -> keep(path + "/" + name, entry.content()));
                }
                if (files == before) {
                    omissions.add(path + ": no regular file is there");
                }
            } catch (TrialFault fault) {
                if (fault.failure().blame() != Blame.MODEL) {
                    throw fault;
                }
                omissions.add(path + ": " + fault.failure().reason());
            }
        }
        if (files > MOST_FILES) {
            omissions.add(Texts.count(files - MOST_FILES, "file") + " past the limit of " + MOST_FILES);
        }
        if (!omissions.isEmpty()) {
            trial.attach("artifacts-not-kept.txt", String.join("\n", omissions));
        }
    }

    private void keep(String path, byte[] content) {
        if (++files > MOST_FILES) {
            return;
        }
        String text = new String(content, UTF_8);
        if (text.indexOf('\0') >= 0) {
            omissions.add(path + ": it is not text");
        } else {
            trial.attach("artifacts" + Path.of("/", path).normalize(), Texts.abridge(text, LONGEST_TEXT));
        }
    }
}
