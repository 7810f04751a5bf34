package dev.shakedown.engine.distributed;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.store.SweepHandover;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.Texts;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionRequest;
import io.temporal.api.workflowservice.v1.TerminateWorkflowExecutionRequest;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.client.WorkflowException;
import io.temporal.client.WorkflowExecutionAlreadyStarted;
import io.temporal.client.WorkflowOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A connection to one namespace of a Temporal service. Thread-safe. */
public final class TemporalConnection implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(TemporalConnection.class);

    /** The first call loads and connects everything. */
    private static final Duration FIRST_DEADLINE = Duration.ofSeconds(60);

    private static final Duration DEADLINE = Duration.ofSeconds(10);

    private final String address;
    private final String namespace;
    private final WorkflowServiceStubs service;
    private final WorkflowClient client;

    /** What has become of a handover's workflow. */
    enum WorkflowState {
        RUNNING,
        COMPLETED,
        /** It failed, or somebody ended it by hand. */
        ENDED,
        NOT_FOUND,
        /** Temporal did not say. */
        UNKNOWN
    }

    private TemporalConnection(String address, String namespace, WorkflowServiceStubs service) {
        this.address = address;
        this.namespace = namespace;
        this.service = service;
        client = WorkflowClient.newInstance(
                service,
                WorkflowClientOptions.newBuilder().setNamespace(namespace).build());
    }

    /** @throws UserError with a fix, if the namespace cannot be used */
    public static TemporalConnection connect(String address, HostMachine host, Secrets secrets) {
        TemporalConnection temporal = new TemporalConnection(
                address,
                TemporalSettings.namespace(host),
                WorkflowServiceStubs.newServiceStubs(TemporalSettings.options(address, host, secrets)));
        try {
            temporal.calls(FIRST_DEADLINE)
                    .describeNamespace(DescribeNamespaceRequest.newBuilder()
                            .setNamespace(temporal.namespace)
                            .build());
            return temporal;
        } catch (StatusRuntimeException e) {
            temporal.close();
            throw temporal.explain(e);
        }
    }

    public String description() {
        return "Temporal at " + address + ", namespace " + namespace;
    }

    WorkflowClient client() {
        return client;
    }

    /** @throws UserError if Temporal does not take it */
    void start(SweepHandover handover, List<TemporalWorkflows.Span> kinds) {
        String name = TemporalWorkflows.name(handover);
        TemporalWorkflows.OfSweep workflow = client.newWorkflowStub(
                TemporalWorkflows.OfSweep.class,
                WorkflowOptions.newBuilder()
                        .setWorkflowId(name)
                        .setTaskQueue(name)
                        .build());
        try {
            WorkflowClient.start(workflow::run, kinds);
        } catch (WorkflowExecutionAlreadyStarted retried) {
            LOG.debug("{} was started by an earlier try", name);
        } catch (WorkflowException | StatusRuntimeException e) {
            throw explain(e);
        }
    }

    WorkflowState workflowState(SweepHandover handover) {
        try {
            return switch (calls(DEADLINE)
                    .describeWorkflowExecution(DescribeWorkflowExecutionRequest.newBuilder()
                            .setNamespace(namespace)
                            .setExecution(execution(handover))
                            .build())
                    .getWorkflowExecutionInfo()
                    .getStatus()) {
                case WORKFLOW_EXECUTION_STATUS_COMPLETED -> WorkflowState.COMPLETED;
                case WORKFLOW_EXECUTION_STATUS_FAILED,
                        WORKFLOW_EXECUTION_STATUS_CANCELED,
                        WORKFLOW_EXECUTION_STATUS_TERMINATED,
                        WORKFLOW_EXECUTION_STATUS_TIMED_OUT -> WorkflowState.ENDED;
                default -> WorkflowState.RUNNING;
            };
        } catch (StatusRuntimeException e) {
            LOG.debug("could not ask for {}", TemporalWorkflows.name(handover), e);
            return e.getStatus().getCode() == Status.Code.NOT_FOUND ? WorkflowState.NOT_FOUND : WorkflowState.UNKNOWN;
        }
    }

    /** Ends a handover's workflows if Temporal can be reached. Those that stay do nothing, as no worker polls for them. */
    public void terminate(SweepHandover handover) {
        try {
            calls(DEADLINE)
                    .terminateWorkflowExecution(TerminateWorkflowExecutionRequest.newBuilder()
                            .setNamespace(namespace)
                            .setWorkflowExecution(execution(handover))
                            .setReason("the sweep was stopped")
                            .build());
        } catch (StatusRuntimeException e) {
            LOG.debug("did not terminate {}", TemporalWorkflows.name(handover), e);
        }
    }

    @Override
    public void close() {
        service.shutdownNow();
    }

    private WorkflowServiceGrpc.WorkflowServiceBlockingStub calls(Duration deadline) {
        // The client's stubs name the namespace in a header, by which a hosted service routes.
        return client.getWorkflowServiceStubs()
                .blockingStub()
                .withDeadlineAfter(deadline.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static WorkflowExecution execution(SweepHandover handover) {
        return WorkflowExecution.newBuilder()
                .setWorkflowId(TemporalWorkflows.name(handover))
                .build();
    }

    private UserError explain(RuntimeException failure) {
        Status status = Status.fromThrowable(failure);
        Throwable root = ExceptionUtils.getRootCause(status.getCause());
        String reason = root != null && root.getMessage() != null
                ? root.getMessage()
                : requireNonNullElse(status.getDescription(), status.getCode().name());
        String advice = switch (status.getCode()) {
            case NOT_FOUND -> "Create the namespace, or name another with TEMPORAL_NAMESPACE.";
            case UNAUTHENTICATED, PERMISSION_DENIED -> "Check TEMPORAL_API_KEY and TEMPORAL_NAMESPACE.";
            default -> "Check the address, that the service runs, and TEMPORAL_TLS and its certificates.";
        };
        return new UserError(
                "cannot use " + description() + ": "
                        + Texts.abridge(reason.strip(), 300).replaceFirst("\\.$", "") + ".\n" + advice,
                failure);
    }
}
