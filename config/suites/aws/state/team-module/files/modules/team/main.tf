variable "team" {
  type = string
}

resource "aws_s3_bucket" "this" {
  bucket        = "{{app}}-${var.team}"
  force_destroy = true
}

resource "aws_s3_bucket_public_access_block" "this" {
  bucket              = aws_s3_bucket.this.id
  block_public_acls   = true
  block_public_policy = true
}

resource "aws_ssm_parameter" "this" {
  name  = "/{{app}}/${var.team}/bucket"
  type  = "String"
  value = aws_s3_bucket.this.bucket
}
