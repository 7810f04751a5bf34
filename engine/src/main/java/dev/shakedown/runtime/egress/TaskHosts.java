package dev.shakedown.runtime.egress;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The hosts that one task may reach because of its own text, and all that it did reach. Thread-safe. */
public final class TaskHosts {
    /** Where uv, pip and npx get libraries. */
    private static final Set<String> PACKAGE_INDEXES =
            Set.of("pypi.org", "files.pythonhosted.org", "registry.npmjs.org");

    private static final Pattern URL = Pattern.compile(
            "(?i)\\b(https?)://(?:[^\\s/?#@]*+@)?(\\[[0-9a-f:.]++]|[\\w.-]++)(?::\\d++)?(?:[/?][!#-&(-;=?-_a-z~]*+)?");

    /** A dotted name that is no part of a path, a URL or a mail address. */
    private static final Pattern BARE_NAME = Pattern.compile("(?<![\\p{IsLatin}\\w./@=-])\\w[\\w.-]*+(?!@)");

    /** Many file endings are domains too, and anyone can register {@code notes.md}. */
    private static final Pattern HOST_LIKE = Pattern.compile(
            "www\\..+\\..+|\\d+(\\.\\d+){3}|.+\\.(com|org|net|edu|gov|int|info|dev|app"
                    + "|(?!md|py|sh|rs|pl|pm|so|ps|cc|ml|mk|tf|js|ts|db|gz|xz|go|rb|cs|kt|mo|ac|am|sv|st|pt|id)[a-z]{2})");

    private static final int MOST_REDIRECTS = 10;

    private final Set<String> named = ConcurrentHashMap.newKeySet();
    private final Set<String> reached = new ConcurrentSkipListSet<>();
    private final List<URI> unasked = new ArrayList<>();
    private final Lock asking = new ReentrantLock();

    /** Asks a server where an address leads. */
    interface Redirects {
        Optional<String> location(URI address);
    }

    public TaskHosts(String task) {
        for (Matcher url = URL.matcher(task); url.find(); ) {
            named.add(normal(url.group(2)));
            if (url.group(1).equalsIgnoreCase("https")) {
                parse(url.group().replaceFirst("[.,;:!?)\\]]{1,8}$", "")).ifPresent(unasked::add);
            }
        }
        BARE_NAME
                .matcher(task)
                .results()
                .map(found -> normal(found.group()))
                .filter(HOST_LIKE.asMatchPredicate())
                .forEach(named::add);
    }

    /** A host's name in the one spelling that is compared. */
    static String normal(String host) {
        return host.toLowerCase(Locale.ROOT).replaceAll("^\\[|]$|\\.{1,3}$", "");
    }

    boolean admits(String host) {
        return named.contains(normal(host)) || PACKAGE_INDEXES.contains(normal(host));
    }

    void noteReached(String host) {
        reached.add(normal(host));
    }

    public List<String> reached() {
        return List.copyOf(reached);
    }

    /** Admits the target of a redirect, if it came from a host that the task names or was sent to. */
    void noteRedirect(String from, String location) {
        Matcher url = URL.matcher(location.startsWith("//") ? "http:" + location : location);
        if (named.contains(normal(from)) && url.lookingAt()) {
            named.add(normal(url.group(2)));
        }
    }

    /**
     * A redirect inside a TLS tunnel cannot be seen. So this asks, once, where the task's own HTTPS addresses lead, of
     * those servers that the task has reached. It blocks.
     */
    void learnRedirects(Redirects redirects) {
        asking.lock();
        try {
            List<URI> due = unasked.stream()
                    .filter(url -> reached.contains(normal(url.getHost())))
                    .toList();
            unasked.removeAll(due);
            due.forEach(url -> follow(url, redirects, MOST_REDIRECTS));
        } finally {
            asking.unlock();
        }
    }

    private void follow(URI address, Redirects redirects, int left) {
        redirects
                .location(address)
                .flatMap(location -> resolve(address, location))
                .ifPresent(next -> {
                    noteRedirect(address.getHost(), next.toString());
                    if (left > 1 && "https".equalsIgnoreCase(next.getScheme())) {
                        follow(next, redirects, left - 1);
                    }
                });
    }

    private static Optional<URI> parse(String url) {
        return resolve(URI.create(""), url);
    }

    private static Optional<URI> resolve(URI base, String location) {
        try {
            return Optional.of(base.resolve(location)).filter(url -> url.getHost() != null);
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
