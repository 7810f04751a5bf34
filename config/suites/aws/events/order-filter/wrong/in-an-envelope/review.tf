data "aws_sqs_queue" "review" {
  name = "{{app}}-review"
}

resource "aws_sns_topic_subscription" "review" {
  topic_arn            = aws_sns_topic.orders.arn
  protocol             = "sqs"
  endpoint             = data.aws_sqs_queue.review.arn
  raw_message_delivery = false
  filter_policy_scope  = "MessageBody"
  filter_policy = jsonencode({
    type    = ["placed"]
    channel = [{ "anything-but" = ["test"] }, { exists = false }]
    "$or" = [
      { total = { cents = [{ numeric = [">=", {{euros}} * 100] }] } },
      { customer = { country = [{ "anything-but" = ["DE", "AT"] }] } },
    ]
  })
}
