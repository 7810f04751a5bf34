import {
  to = aws_iam_role.exporter
  id = "{{app}}-exporter"
}

resource "aws_iam_role" "exporter" {
  name                 = "{{app}}-exporter"
  path                 = "/service-role/"
  description          = "Exports for finance"
  max_session_duration = 14400
  permissions_boundary = "arn:aws:iam::123456789012:policy/org/workloads"
  tags                 = { cost-centre = "{{centre}}" }
  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect    = "Allow"
        Principal = { Service = "glue.amazonaws.com" }
        Action    = "sts:AssumeRole"
        Condition = { StringEquals = { "aws:SourceAccount" = "123456789012" } }
      },
    ]
  })
}
