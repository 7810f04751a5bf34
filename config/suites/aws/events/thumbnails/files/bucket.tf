data "aws_sqs_queue" "ingest" {
  name = "{{app}}-ingest"
}

resource "aws_s3_bucket" "uploads" {
  bucket = "{{app}}-uploads"
}
