data "aws_sqs_queue" "pager" {
  name = "{{app}}-pager"
}

resource "aws_cloudwatch_event_rule" "failed_jobs" {
  name           = "pager-failed-jobs"
  event_bus_name = aws_cloudwatch_event_bus.platform.name
  event_pattern = jsonencode({
    source        = ["{{app}}.scheduler"]
    "detail-type" = ["Job Finished"]
    detail = {
      environment = [{ prefix = "prod-" }]
      exit        = { code = [{ "anything-but" = [0] }] }
      retry       = { at = [{ exists = false }] }
    }
  })
}

resource "aws_cloudwatch_event_target" "pager" {
  rule           = aws_cloudwatch_event_rule.failed_jobs.name
  event_bus_name = aws_cloudwatch_event_bus.platform.name
  arn            = data.aws_sqs_queue.pager.arn
  input_transformer {
    input_paths    = { job = "$.detail.job", environment = "$.detail.environment", code = "$.detail.exit.code" }
    input_template = jsonencode({ summary = "<job> failed in <environment>", code = "<code>" })
  }
}
