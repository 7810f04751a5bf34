package dev.shakedown.runtime.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Texts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;

/** Lists a guest's files and its systemd services, and finds the places that hold a secret. */
public final class GuestInventory {
    private static final String FUNCTIONS = JarResources.text(GuestInventory.class, "inventory.sh");
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);
    private static final int LARGEST_LISTING = 64 << 20;
    private static final String END = "end";

    private GuestInventory() {}

    /** The working folder, where nothing else can change but temporary files. Those are searched for secrets. */
    public static Inventory ofWorkFolder(MachineSession session, Map<String, List<String>> secrets)
            throws InterruptedException {
        String script = script("list_files \".$work\"\n" + searches("\".$work\"", secrets)
                + searches("\".${TMPDIR:-/tmp}\"", secrets));
        return read(session.run(script, "", TIME_LIMIT), new GuestListing("", ""));
    }

    /**
     * The whole system, as the checker's programs see it.
     *
     * @param machine as in {@link Inventory.Item#machine}
     * @param first whether its items go by their own names; if not, the machine's and a colon come before each
     */
    public static Inventory ofSystem(
            MachineSession session, String machine, boolean first, Map<String, List<String>> secrets)
            throws InterruptedException {
        // The working folder counts even if it lies in one that does not.
        String script = script("list_files .\ncase $work in /tmp/* | /var/* | /run/*) list_files \".$work\" ;; esac\n"
                + "list_logs\nlist_services\n"
                + searches(".", secrets));
        return read(session.runCheck(script, "", TIME_LIMIT), new GuestListing(machine, first ? "" : machine + ":"));
    }

    private static String script(String listing) {
        return FUNCTIONS + "\nwork=$(pwd -P)\ncd \"$GUEST/\" || exit\n{\nprintf 'folder %s\\n' \"${work%/}\"\n"
                + listing + "echo " + END + "\n} 2>/dev/null | gzip -1 | base64\n";
    }

    private static String searches(String folder, Map<String, List<String>> secrets) {
        StringBuilder script = new StringBuilder();
        secrets.forEach((name, spellings) -> {
            script.append("search " + folder + " " + Texts.shellWord(name));
            spellings.forEach(text -> script.append(" -e " + Texts.shellWord(text)));
            script.append('\n');
        });
        return script.toString();
    }

    private static Inventory read(MachineSession.Output output, GuestListing reader) {
        byte[] listing;
        try (GZIPInputStream packed = new GZIPInputStream(
                new ByteArrayInputStream(Base64.getMimeDecoder().decode(output.stdout())))) {
            listing = packed.readNBytes(LARGEST_LISTING);
        } catch (IOException | IllegalArgumentException e) {
            listing = new byte[0];
        }
        if (listing.length == LARGEST_LISTING) {
            throw new TrialFault(FailureCause.RESOURCE_LIMIT, "there are too many files to list");
        }
        List<String> lines = List.of(new String(listing, UTF_8).split("\n", -1));
        // Before the work, this is blamed on the task. After it, only the contestant can have broken what worked then.
        if (!lines.contains(END) || lines.stream().noneMatch(line -> line.startsWith("entry "))) {
            throw new TrialFault(
                    FailureCause.WRONG_RESULT,
                    "the files cannot be listed, which takes find, stat, sed, gzip and base64: "
                            + Texts.abridge(output.stderr().strip(), 300));
        }
        return reader.read(lines);
    }
}
