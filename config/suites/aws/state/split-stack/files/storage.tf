resource "random_id" "suffix" {
  byte_length = 4
}

resource "aws_s3_bucket" "files" {
  bucket        = "{{app}}-files-${random_id.suffix.hex}"
  force_destroy = true
}

resource "aws_s3_bucket_public_access_block" "files" {
  bucket              = aws_s3_bucket.files.id
  block_public_policy = true
}

resource "random_password" "signing" {
  length  = 40
  special = false
}

resource "aws_ssm_parameter" "signing_key" {
  name  = "/{{app}}/signing-key"
  type  = "SecureString"
  value = random_password.signing.result
}
