resource "aws_cloudwatch_log_group" "api" {
  name              = "/{{app}}/api"
  retention_in_days = 30
}

resource "aws_ssm_parameter" "settings" {
  for_each = { pool-size = "20", log-level = "info", timeout = "5" }
  name     = "/{{app}}/${each.key}"
  type     = "String"
  value    = each.value
}

resource "aws_iam_role" "api" {
  name = "{{app}}-api"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "api" {
  name = "assets"
  role = aws_iam_role.api.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect   = "Allow"
        Action   = "s3:GetObject"
        Resource = "arn:aws:s3:::{{app}}-assets/*"
      },
    ]
  })
}
