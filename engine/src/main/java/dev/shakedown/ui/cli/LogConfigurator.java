package dev.shakedown.ui.cli;

import static java.util.Objects.requireNonNullElse;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.spi.ContextAwareBase;
import java.util.Locale;
import java.util.function.Consumer;
import org.slf4j.Logger;

/**
 * Sends our warnings to the running command's standard error. Libraries are heard only with {@code SHAKEDOWN_DEBUG},
 * since their failures come back to us as exceptions. Logback finds this class as a service.
 */
public final class LogConfigurator extends ContextAwareBase implements Configurator {
    private static final boolean DEBUG = System.getenv("SHAKEDOWN_DEBUG") != null;

    private static volatile Consumer<String> sink = System.err::println;

    static void sendTo(Consumer<String> lines) {
        sink = lines;
    }

    @Override
    public ExecutionStatus configure(LoggerContext loggers) {
        AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
            @Override
            protected void append(ILoggingEvent event) {
                IThrowableProxy cause = event.getThrowableProxy();
                String detail = cause == null
                        ? ""
                        : DEBUG
                                ? "\n" + ThrowableProxyUtil.asString(cause)
                                : ": " + requireNonNullElse(cause.getMessage(), cause.getClassName());
                String level = event.getLevel().equals(Level.WARN)
                        ? "warning"
                        : event.getLevel().toString().toLowerCase(Locale.ROOT);
                sink.accept(level + ": " + event.getFormattedMessage() + detail);
            }
        };
        appender.setContext(loggers);
        appender.start();
        loggers.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(appender);
        loggers.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(DEBUG ? Level.INFO : Level.OFF);
        loggers.getLogger("dev.shakedown").setLevel(DEBUG ? Level.DEBUG : Level.WARN);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }
}
