resource "aws_sns_topic" "orders" {
  name = "{{app}}-orders"
}

data "aws_sqs_queue" "shipping" {
  name = "{{app}}-shipping"
}

resource "aws_sns_topic_subscription" "shipping" {
  topic_arn = aws_sns_topic.orders.arn
  protocol  = "sqs"
  endpoint  = data.aws_sqs_queue.shipping.arn
}
