package dev.shakedown;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.shakedown.spi.Task;
import dev.shakedown.ui.cli.TestingCli;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .importUrl(Task.class.getProtectionDomain().getCodeSource().getLocation());

    /** One for each kind of benchmark, and what only they need. */
    private static final String[] KINDS = within("sandbox terraform xo incus agent dataops repo dotai ranking");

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
    void coreDependsOnTheJdkAlone() {
        classes()
                .that()
                .resideInAPackage("dev.shakedown.core")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.shakedown.core", "java..", "org.jspecify..")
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
                .resideInAnyPackage("..cli", "picocli..")
                .check(ENGINE);
    }

    @Test
    void onlyTheClusterKnowsOfTemporal() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..cluster", "..cli")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..cluster", "io.temporal..", "io.grpc..")
                .check(ENGINE);
    }

    @Test
    void theBackboneKnowsNoKindOfBenchmark() {
        noClasses()
                .that()
                .resideInAnyPackage(within(
                        "support input config task check model solver trial sweep store analysis report metrics web"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(KINDS)
                .check(ENGINE);
    }

    @Test
    void whatRunsInATrialKnowsNothingOfTheStore() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        within("support input task check model trial solver sandbox terraform incus agent dataops repo"
                                + " xo.rpc xo.simulator xo.gateway"))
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
