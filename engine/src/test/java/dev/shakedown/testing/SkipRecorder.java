package dev.shakedown.testing;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/**
 * Appends a line for each skipped test or class to the file that the parameter {@value #FILE} names: the reason, a tab,
 * and the name. {@code scripts/test} lists them when all JVMs have ended.
 */
public final class SkipRecorder implements TestExecutionListener {
    static final String FILE = "shakedown.tests.skips";

    private Path file;

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        file = plan.getConfigurationParameters().get(FILE, Path::of).orElse(null);
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        append(test, reason);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            append(test, result.getThrowable().map(Throwable::getMessage).orElse("no reason was given"));
        }
    }

    private void append(TestIdentifier test, String reason) {
        if (file == null) {
            return;
        }
        String why = reason.replaceFirst("^Assumption failed: ", "").replaceAll("\\s+", " ");
        String name = test.getSource().map(SkipRecorder::name).orElseGet(test::getDisplayName);
        try {
            Files.writeString(file, why + "\t" + name + "\n", CREATE, APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String name(TestSource source) {
        return switch (source) {
            case MethodSource method -> method.getJavaClass().getSimpleName() + "#" + method.getMethodName();
            case ClassSource type -> type.getJavaClass().getSimpleName();
            default -> source.toString();
        };
    }
}
