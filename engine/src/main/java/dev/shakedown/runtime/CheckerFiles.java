package dev.shakedown.runtime;

import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Trial;
import dev.shakedown.util.JarResources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** What a {@link Checker} keeps in a folder of its own, and the variables that lead its programs there. */
public final class CheckerFiles {
    private static final String PYTHON_START = JarResources.text(CheckerFiles.class, "sitecustomize.py");

    /** Checks may run as another user than the one who made a repository. */
    private static final String GIT_SETTINGS = "[safe]\ndirectory = *\n";

    private final FileTree hidden;
    private final FileTree own;
    private final boolean secret;

    /** A link that the contestant leaves behind cannot lead to a name that it does not know. */
    private final String hiddenName = "hidden-" + UUID.randomUUID();

    /** @param secret as in {@link #secret} */
    public CheckerFiles(FileTree hidden, boolean secret) {
        this(hidden, secret, FileTree.EMPTY);
    }

    private CheckerFiles(FileTree hidden, boolean secret, FileTree own) {
        this.hidden = hidden;
        this.secret = secret;
        this.own = own;
    }

    /** With more files, such as credentials, by their path in the checker's folder. They are kept from the contestant. */
    public CheckerFiles with(FileTree more) {
        return new CheckerFiles(hidden, secret || !more.isEmpty(), own.with(more));
    }

    /**
     * Whether the task keeps anything from the contestant. If it does not, a check may also use programs that the
     * contestant has added, since they can learn nothing by being run.
     */
    public boolean secret() {
        return secret;
    }

    /**
     * A sweep from before the lasting shell ran its checks on the contestant's programs. It goes on doing so, or its
     * verdicts would change, unless a regrade has brought hidden files.
     */
    public boolean areUsedIn(Trial trial) {
        return secret || trial.hasLastingShell();
    }

    /** The files, by their path in the checker's folder. The runtime adds the empty {@link #folders}. */
    public FileTree tree() {
        // Without a file of its own, curl goes on to the home that /etc/passwd names.
        return FileTree.ofText(Map.of(
                        "home/.curlrc", "", "home/.gitconfig", GIT_SETTINGS, "python/sitecustomize.py", PYTHON_START))
                .with(own)
                .withFolder(hiddenName, hidden);
    }

    public List<String> folders() {
        return List.of(hiddenName, "tmp");
    }

    /** @param folder where the checker's programs find its folder */
    public Map<String, String> variables(String folder) {
        Map<String, String> variables = new HashMap<>(Map.of(
                "HIDDEN", folder + "/" + hiddenName,
                "HOME", folder + "/home",
                "PYTHONPATH", folder + "/python"));
        if (secret) {
            variables.put("TMPDIR", folder + "/tmp");
        }
        return variables;
    }
}
