package dev.shakedown.benchmarks.incus;

import static dev.shakedown.benchmarks.incus.TestingIncus.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.runtime.incus.IncusLimits;
import dev.shakedown.spi.UserError;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuickTier
class IncusOptionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            instance: {}                                          | did you mean 'instances'
            instances: {my_db: {}}                                | cannot name an instance
            instances: {a: {memory: lots}}                        | a size of 16MiB or more
            instances: {a: {disk: 0}}                             | a size of 16MiB or more
            instances: {a: {disk: 999999999999999GiB}}            | a size of 16MiB or more
            instances: {a: {vm: true}}                            | needs an 'image'
            instances: {a: {config: {raw.lxc: x}}}                | cannot be set
            instances: {a: {config: {user.note: "a\\nb"}}}        | one line
            instances: {a: {config: {limits.cpu: 2}}}             | beside 'config'
            setup: [{instance: sever, run: x}]                    | did you mean 'server'
            setup: [{run: x, snapshot: y}]                        | exactly one of
            setup: [{action: pause}]                              | unknown action
            setup: [{snapshot: a/b}]                              | a snapshot's name
            """)
    void namesWhatIsWrongWithATask(String options, String problem) {
        assertThatThrownBy(() -> read(options, IncusOptions::read))
                .isInstanceOf(UserError.class)
                .hasMessageContaining(problem);
    }

    @Test
    void theQuotaIsWhatTheInstancesNeed() {
        IncusOptions scenario = read("instances: {a: {memory: 1GB, cpus: 2}, b: }", IncusOptions::read);
        assertThat(scenario.quota()).isEqualTo(new IncusLimits(1_000_000_000L + (512 << 20), 3, 1000, 6L << 30));
        assertThat(scenario.mostInstances()).isEqualTo(2);
    }

    @Test
    void toolsTakeAnInstanceOnlyWhereThereCanBeSeveral() {
        assertThat(Json.write(OfferedIncusTools.tools(read("{}", IncusOptions::read), "server", true)))
                .doesNotContain("\"instance\"");
        assertThat(Json.write(OfferedIncusTools.tools(read("instances: {a: , b: }", IncusOptions::read), "a", true)))
                .contains("Default: a.")
                .doesNotContain("create_instance");
        assertThat(OfferedIncusTools.tools(read("api: true", IncusOptions::read), "server", true))
                .hasSize(12);
    }
}
