resource "aws_cloudwatch_event_bus" "platform" {
  name = "{{app}}-platform"
}
