package dev.shakedown.benchmarks.aws;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.SandboxGuest;
import dev.shakedown.runtime.programs.ProgramFiles;
import dev.shakedown.runtime.session.GuestEnvironment;
import dev.shakedown.runtime.session.GuestOptions;
import dev.shakedown.spi.Agent;
import dev.shakedown.spi.Trial;
import dev.shakedown.util.Texts;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The sandbox in which an account's emulator, its scripts and the tool loop's shell run.
 *
 * @param tools Terraform, with all that {@link AwsTools} has
 * @param command the name of that program
 */
record AwsSandbox(Sandbox sandbox, GuestOptions options, Agent.Folder tools, String command)
        implements GuestEnvironment {
    @Override
    public SandboxGuest start(Trial trial) throws InterruptedException {
        SandboxGuest guest = sandbox.start(trial, ProgramFiles.NONE);
        try {
            guest.scratch().nameLoopback(AwsTools.HOST_NAME);
            return guest.showing(tools.tools());
        } catch (RuntimeException e) {
            guest.close();
            throw e;
        }
    }

    @Override
    public CommandContext contestant() {
        return CommandContext.DEFAULT
                .with(tools.variables())
                .with(Map.of("TERRAFORM", command, "PATH", Agent.Folder.PROGRAMS + ":/usr/bin:/usr/sbin:/bin:/sbin"));
    }

    /** Goes before a script of the task's, on its first line. */
    String exports() {
        return contestant().variables().entrySet().stream()
                        .map(variable ->
                                "export " + variable.getKey() + "=" + Texts.shellWord(variable.getValue()) + "; ")
                        .collect(Collectors.joining())
                + "export PYTHONPATH=\"${PYTHONPATH:+$PYTHONPATH:}" + AwsTools.SCRIPTS + "\"; ";
    }

    @Override
    public String description() {
        return "You are an ordinary user, and start in the task's folder. You have " + command
                + " with the providers aws, archive and random, the AWS CLI, and python3 with boto3. They act with full"
                + " rights on the AWS account " + AwsTools.ACCOUNT + ", in " + AwsTools.REGION
                + " unless you name another region. There is no other network.";
    }

    @Override
    public boolean hasFixedPrograms() {
        return true;
    }
}
