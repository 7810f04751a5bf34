package dev.shakedown.runtime;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.Optional;

/** Keeps a contestant from handing in a link to the expected answer, which a check would find equal to itself. */
public final class HiddenLinks {
    private static final String SEARCH = JarResources.text(HiddenLinks.class, "links-to-hidden.sh");
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

    private HiddenLinks() {}

    /**
     * @param script of the check that is about to run
     * @throws TrialFault blaming the model, if the check uses hidden files and a link leads to them
     */
    public static void reject(Checker checker, CheckerFiles files, String script) throws InterruptedException {
        if (!files.secret() || !script.contains("HIDDEN")) {
            return;
        }
        Optional<String> link =
                checker.check(SEARCH, new byte[0], TIME_LIMIT).stdout().lines().findFirst();
        if (link.isPresent()) {
            throw new TrialFault(
                    FailureCause.WRONG_RESULT,
                    Texts.abridge(link.get().replaceFirst("^/\\.guest", ""), 300)
                            + " is a link that leads to the check's own files");
        }
    }
}
