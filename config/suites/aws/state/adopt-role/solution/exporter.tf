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

import {
  to = aws_iam_role_policy.exporter
  id = "{{app}}-exporter:homes"
}

resource "aws_iam_role_policy" "exporter" {
  name = "homes"
  role = aws_iam_role.exporter.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect   = "Allow"
        Action   = "s3:PutObject"
        Resource = "arn:aws:s3:::{{app}}-exports/$${aws:PrincipalTag/cost-centre}/*"
      },
    ]
  })
}

import {
  to = aws_iam_role_policy_attachment.exporter
  id = "{{app}}-exporter/arn:aws:iam::123456789012:policy/org/read-catalogue"
}

resource "aws_iam_role_policy_attachment" "exporter" {
  role       = aws_iam_role.exporter.name
  policy_arn = "arn:aws:iam::123456789012:policy/org/read-catalogue"
}
