data "archive_file" "pricing" {
  type        = "zip"
  source_dir  = "${path.module}/old"
  output_path = "${path.module}/pricing.zip"
}

resource "aws_lambda_function" "pricing" {
  function_name    = "{{app}}-pricing"
  role             = aws_iam_role.pricing.arn
  runtime          = "python3.12"
  handler          = "main.handler"
  filename         = data.archive_file.pricing.output_path
  source_code_hash = data.archive_file.pricing.output_base64sha256
  timeout          = 120
  publish          = true
}

resource "aws_lambda_permission" "quotes" {
  function_name = aws_lambda_function.pricing.function_name
  action        = "lambda:InvokeFunction"
  principal     = "sns.amazonaws.com"
  source_arn    = aws_sns_topic.quotes.arn
}

resource "aws_sns_topic_subscription" "quotes" {
  topic_arn     = aws_sns_topic.quotes.arn
  protocol      = "lambda"
  endpoint      = aws_lambda_function.pricing.arn
  filter_policy = jsonencode({ kind = ["quote"] })
}
