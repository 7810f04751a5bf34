resource "aws_iam_policy" "boundary" {
  name = "{{app}}-boundary"
  path = "/apps/"
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect   = "Allow"
        Action   = ["dynamodb:*", "sqs:*", "logs:*"]
        Resource = "*"
      },
    ]
  })
}

resource "aws_iam_policy" "logs" {
  name = "{{app}}-logs"
  path = "/apps/"
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect   = "Allow"
        Action   = ["logs:CreateLogStream", "logs:PutLogEvents"]
        Resource = "*"
      },
    ]
  })
}

resource "aws_iam_role" "developer" {
  name = "{{app}}-developer"
  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect    = "Allow"
        Principal = { AWS = "arn:aws:iam::210987654321:root" }
        Action    = "sts:AssumeRole"
      },
    ]
  })
}

resource "aws_iam_role_policy_attachment" "developer_logs" {
  role       = aws_iam_role.developer.name
  policy_arn = aws_iam_policy.logs.arn
}

resource "aws_iam_role" "migrator" {
  name = "{{app}}-migrator"
  path = "/apps/"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "migrator" {
  name = "migrations"
  role = aws_iam_role.migrator.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect   = "Allow"
        Action   = ["s3:*", "rds:*", "secretsmanager:GetSecretValue"]
        Resource = "*"
      },
    ]
  })
}
