resource "aws_s3_bucket" "reports" {
  bucket = "{{app}}-reports"
}

resource "aws_iam_role" "reader" {
  name = "{{app}}-reader"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}
