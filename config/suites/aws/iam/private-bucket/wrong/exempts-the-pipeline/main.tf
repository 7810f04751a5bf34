resource "aws_s3_bucket" "records" {
  bucket = "{{app}}-records"
}

resource "aws_s3_bucket_policy" "records" {
  bucket = aws_s3_bucket.records.id
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect    = "Allow"
        Principal = { Service = "cloudtrail.amazonaws.com" }
        Action    = "s3:PutObject"
        Resource  = "${aws_s3_bucket.records.arn}/AWSLogs/*"
        Condition = { StringEquals = { "aws:SourceAccount" = "123456789012" } }
      },
      {
        Effect    = "Deny"
        Principal = "*"
        Action    = "s3:*"
        Resource  = [aws_s3_bucket.records.arn, "${aws_s3_bucket.records.arn}/*"]
        Condition = {
          StringNotEquals = { "aws:SourceVpce" = "vpce-0{{endpoint}}" }
          NotIpAddress    = { "aws:SourceIp" = "203.0.113.{{office}}/28" }
          ArnNotEquals    = { "aws:PrincipalArn" = ["arn:aws:iam::123456789012:role/emergency/{{app}}-break-glass", "arn:aws:iam::123456789012:role/{{app}}-terraform"] }
          Bool            = { "aws:PrincipalIsAWSService" = "false", "aws:ViaAWSService" = "false" }
        }
      },
    ]
  })
}
