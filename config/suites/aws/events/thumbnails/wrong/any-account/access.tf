resource "aws_lambda_permission" "uploads" {
  function_name  = aws_lambda_function.thumbnail.function_name
  action         = "lambda:InvokeFunction"
  principal      = "s3.amazonaws.com"
  source_arn     = aws_s3_bucket.uploads.arn
}

resource "aws_iam_role_policy" "thumbnail" {
  role = aws_iam_role.thumbnail.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect   = "Allow"
        Action   = ["s3:GetObject", "s3:GetObjectTagging"]
        Resource = "${aws_s3_bucket.uploads.arn}/photos/*"
      },
      {
        Effect   = "Allow"
        Action   = ["s3:PutObject", "s3:PutObjectTagging"]
        Resource = "${aws_s3_bucket.uploads.arn}/thumbnails/*"
      },
    ]
  })
}
