resource "aws_iam_role_policy" "runtime" {
  role = aws_iam_role.runtime.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect   = "Allow"
        Action   = ["secretsmanager:GetSecretValue", "ssm:GetParameter"]
        Resource = ["arn:aws:secretsmanager:eu-west-1:123456789012:secret:{{app}}/db-*", "arn:aws:ssm:eu-west-1:123456789012:parameter/{{app}}/api/*"]
      },
    ]
  })
}
