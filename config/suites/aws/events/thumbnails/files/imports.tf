resource "aws_s3_bucket_notification" "imports" {
  bucket = aws_s3_bucket.uploads.id
  queue {
    queue_arn     = data.aws_sqs_queue.ingest.arn
    events        = ["s3:ObjectCreated:*"]
    filter_prefix = "imports/"
  }
}
