resource "aws_sns_topic" "quotes" {
  name = "{{app}}-quotes"
}

resource "aws_iam_role" "pricing" {
  name = "{{app}}-pricing"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "pricing" {
  role = aws_iam_role.pricing.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect   = "Allow"
        Action   = "ssm:PutParameter"
        Resource = "arn:aws:ssm:eu-west-1:123456789012:parameter/{{app}}/priced/*"
      },
    ]
  })
}
