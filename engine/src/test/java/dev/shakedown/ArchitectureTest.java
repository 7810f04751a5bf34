package dev.shakedown;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.shakedown.app.PluginList;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepControls;
import dev.shakedown.engine.sweep.LocalRun;
import dev.shakedown.plugin.PluginCommand;
import dev.shakedown.results.reports.ReportPart;
import dev.shakedown.spi.Task;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.ui.cli.TestingCli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuickTier
class ArchitectureTest {
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .importUrl(Task.class.getProtectionDomain().getCodeSource().getLocation());

    /** Each may use only those before it. */
    private static final List<String> LAYERS =
            List.of("spi", "util", "engine", "runtime", "results", "plugin", "agents", "benchmarks", "app", "ui");

    @Test
    void theManualNamesEveryPackage() throws IOException {
        String manual = Files.readString(TestingCli.CHECKOUT.resolve("docs/architecture.md"));
        List<String> named = Pattern.compile("(?m)^\\| (`[a-z`, ]+`) \\|")
                .matcher(manual)
                .results()
                .flatMap(row -> Stream.of(row.group(1).replace("`", "").split(", ", -1)))
                .toList();
        assertThat(ENGINE.getPackage("dev.shakedown").getSubpackages())
                .extracting(JavaPackage::getRelativeName)
                .containsExactlyInAnyOrderElementsOf(named);
    }

    @Test
    void theInterfacesDependOnTheJdkAlone() {
        classes()
                .that()
                .resideInAPackage("dev.shakedown.spi")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.shakedown.spi", "java..", "org.jspecify..")
                .check(ENGINE);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.shakedown.(**)").should().beFreeOfCycles().check(ENGINE);
    }

    @Test
    void nothingDependsOnTheCommandLine() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..cli")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..cli")
                .check(ENGINE);
        noClasses()
                .that()
                .resideOutsideOfPackage("..cli")
                .and()
                .doNotImplement(PluginCommand.class)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(ENGINE);
    }

    @Test
    void onlyDistributionKnowsOfTemporal() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..distributed", "dev.shakedown.app", "..cli")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..distributed", "io.temporal..", "io.grpc..")
                .check(ENGINE);
    }

    @Test
    void eachLayerUsesOnlyThoseBeforeIt() {
        for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(within(LAYERS.get(layer)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(within(String.join(" ", LAYERS.subList(layer + 1, LAYERS.size()))))
                    .check(ENGINE);
        }
    }

    @Test
    void onlyTheListOfPluginsUsesABenchmark() {
        noClasses()
                .that()
                .resideOutsideOfPackages(within("benchmarks"))
                .and()
                .doNotBelongToAnyOf(PluginList.class)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(within("benchmarks"))
                .check(ENGINE);
    }

    /** A stored key or a sentence ties code to a benchmark as a type does, and leaves no trace among the imports. */
    @Test
    void noOtherCodeSpeaksOfABenchmark() throws IOException {
        Pattern names = Pattern.compile("(?i)\\bxen|firstmate|dataops|commit_creation|\"(xo|incus|terraform)\"");
        Path main = TestingCli.CHECKOUT.resolve("engine/src/main/java/dev/shakedown");
        try (Stream<Path> files = Files.walk(main)) {
            assertThat(files.filter(Files::isRegularFile)
                            .filter(file -> Stream.of("benchmarks", "runtime/incus", "app/PluginList.java")
                                    .noneMatch(own -> file.startsWith(main.resolve(own)))))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(names.matcher(Files.readString(file))
                                    .results()
                                    .map(MatchResult::group))
                            .isEmpty());
        }
    }

    @Test
    void theInterfacesChangeASweepOnlyThroughTheService() {
        noClasses()
                .that()
                .resideInAnyPackage(within("ui"))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(SweepAttempt.class, LocalRun.class)
                .orShould()
                .callMethod(SweepControls.class, "desire", StoredSweep.class, StoredSweep.DesiredState.class)
                .orShould()
                .callMethod(SweepControls.class, "forceCancel", StoredSweep.class)
                .check(ENGINE);
    }

    @Test
    void noTwoClassesShareAName() throws IOException {
        try (Stream<Path> files = Files.walk(TestingCli.CHECKOUT.resolve("engine/src"))) {
            assertThat(files.map(file -> file.getFileName().toString())
                            .filter(name -> name.endsWith(".java") && !name.equals("package-info.java")))
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void whatRunsInATrialKnowsNothingOfTheStore() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        within(
                                "util runtime agents engine.suite engine.check engine.model engine.trial engine.solver engine.reply"
                                        + " benchmarks.kubernetes benchmarks.shell benchmarks.terraform benchmarks.incus benchmarks.dataops"
                                        + " benchmarks.aws benchmarks.repo benchmarks.xo.rpc benchmarks.xo.simulator benchmarks.xo.proxy"))
                .and()
                .doNotImplement(ReportPart.class)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..store..", "..sweep..")
                .check(ENGINE);
    }

    @Test
    void onlyTheStoreSpeaksSql() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..store..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.vertx.sqlclient..", "io.vertx.pgclient..", "java.sql..")
                .check(ENGINE);
    }

    @Test
    void theOutsideWorldComesInThroughTheCommandLine() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..cli")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .orShould()
                .callMethod(System.class, "getenv")
                .orShould()
                .callMethod(System.class, "getenv", String.class)
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(ENGINE);
    }

    private static String[] within(String packages) {
        return Stream.of(packages.split(" ", -1))
                .map(name -> "dev.shakedown." + name + "..")
                .toArray(String[]::new);
    }
}
