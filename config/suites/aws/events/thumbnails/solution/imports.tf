resource "aws_s3_bucket_notification" "imports" {
  bucket = aws_s3_bucket.uploads.id
  queue {
    queue_arn     = data.aws_sqs_queue.ingest.arn
    events        = ["s3:ObjectCreated:*"]
    filter_prefix = "imports/"
  }
  dynamic "lambda_function" {
    for_each = [".jpg", ".png"]
    content {
      lambda_function_arn = aws_lambda_function.thumbnail.arn
      events              = ["s3:ObjectCreated:*"]
      filter_prefix       = "photos/"
      filter_suffix       = lambda_function.value
    }
  }
  depends_on = [aws_lambda_permission.uploads]
}
