resource "aws_iam_role" "thumbnail" {
  name = "{{app}}-thumbnail"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}

data "archive_file" "thumbnail" {
  type        = "zip"
  source_file = "${path.module}/thumbnail.py"
  output_path = "${path.module}/thumbnail.zip"
}

resource "aws_lambda_function" "thumbnail" {
  function_name = "{{app}}-thumbnail"
  role          = aws_iam_role.thumbnail.arn
  runtime       = "python3.12"
  handler       = "thumbnail.handler"
  filename      = data.archive_file.thumbnail.output_path
  timeout       = 120
}
