data "aws_kms_alias" "reports" {
  name = "alias/{{app}}-reports"
}

resource "aws_s3_bucket" "reports" {
  bucket = "{{app}}-reports"
}

resource "aws_s3_bucket_server_side_encryption_configuration" "reports" {
  bucket = aws_s3_bucket.reports.id
  rule {
    bucket_key_enabled = true
    apply_server_side_encryption_by_default {
      sse_algorithm     = "aws:kms"
      kms_master_key_id = data.aws_kms_alias.reports.arn
    }
  }
}

resource "aws_iam_role" "job" {
  name = "{{app}}-job"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}
