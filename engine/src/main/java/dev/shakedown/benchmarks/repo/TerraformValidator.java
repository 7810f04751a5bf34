package dev.shakedown.benchmarks.repo;

import dev.shakedown.benchmarks.terraform.ConfigurationOutline;
import dev.shakedown.benchmarks.terraform.OfflineValidation;
import dev.shakedown.benchmarks.terraform.PlanSettings;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.Agent;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code init} and {@code validate}, in each root module, and a plan of the topmost.
 *
 * @param settings null where no check will read a plan
 * @param state the text of the prior state, or ""
 * @param earlierRoots those before the commit, which a new file above them must not hide
 */
record TerraformValidator(
        OfflineValidation validation, @Nullable PlanSettings settings, String state, List<String> earlierRoots)
        implements FileValidator {
    static final String NAME = "terraform";

    private static final Pattern CODE = Pattern.compile(".*\\.tf(\\.json)?");

    private static final int MOST_ROOTS = 20;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public boolean appliesTo(FileTree files) {
        return !RepositoryListing.matching(files, CODE).isEmpty();
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        try {
            return validation.prepare();
        } catch (UserError e) {
            boolean azure = validation.terraform().tool().isPresent()
                    && validation.providers().stream()
                            .anyMatch(provider -> provider.source().endsWith("/azurerm"));
            throw azure
                    ? new UserError(
                            "The provider azurerm cannot be had. "
                                    + FileValidators.installAdvice("terraform-provider-azurerm") + "\n"
                                    + e.getMessage(),
                            e)
                    : e;
        }
    }

    @Override
    public FileValidator startingFrom(FileTree base) {
        String text = statePath()
                .map(path -> base.get(path)
                        .orElseThrow(() -> new TrialFault(
                                FailureCause.BROKEN_FIXTURE,
                                "the repository has no file " + path + ", which 'state' names"))
                        .text())
                .orElse("");
        return new TerraformValidator(validation, settings, text, roots(base));
    }

    /** A file of the task that is no part of the repository which a model sees. */
    Optional<String> statePath() {
        return Optional.ofNullable(settings).map(PlanSettings::state).filter(path -> !path.isEmpty());
    }

    boolean needsPlan() {
        return settings != null && settings.needPlan();
    }

    @Override
    public Agent.Folder equip(Agent.Folder folder) throws InterruptedException {
        return folder.with(validation.folderOf(folder.files()));
    }

    @Override
    public Report examine(ScratchFolder scratch, FileTree files) throws InterruptedException {
        List<String> roots = Stream.concat(roots(files).stream(), earlierRoots.stream())
                .distinct()
                .toList();
        if (roots.size() > MOST_ROOTS) {
            return new Report(false, "There are more than " + MOST_ROOTS + " root modules.", Map.of());
        }
        Map<String, Object> outline = ConfigurationOutline.empty();
        // The topmost comes last, since a plan edits the working copy.
        for (String root :
                Stream.concat(roots.stream().skip(1), roots.stream().limit(1)).toList()) {
            OfflineValidation.Result result = settings != null && root.equals(roots.getFirst())
                    ? validation.describe(scratch, files, root, state, settings, TIME_LIMIT)
                    : validation.validate(scratch, files, root, TIME_LIMIT);
            outline = result.outline().isEmpty() ? outline : result.outline();
            if (!result.errors().isEmpty()) {
                String place = roots.size() == 1 ? "" : "In /" + root + ":\n";
                return new Report(result.initialised(), place + result.errors(), Map.of());
            }
        }
        return Report.valid(outline);
    }

    /** The folders with code that lie in no other such folder, topmost first. One in {@code modules/} is a last resort. */
    static List<String> roots(FileTree files) {
        Set<String> folders = RepositoryListing.matching(files, CODE).keySet().stream()
                .map(TerraformValidator::parent)
                .collect(Collectors.toSet());
        List<String> outermost = folders.stream()
                .filter(folder -> Stream.iterate(folder, above -> !above.isEmpty(), TerraformValidator::parent)
                        .map(TerraformValidator::parent)
                        .noneMatch(folders::contains))
                .sorted(Comparator.comparingInt((String folder) -> folder.split("/", -1).length)
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
        List<String> roots = outermost.stream()
                .filter(folder -> !("/" + folder + "/").contains("/modules/"))
                .toList();
        return roots.isEmpty() ? outermost : roots;
    }

    private static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }
}
