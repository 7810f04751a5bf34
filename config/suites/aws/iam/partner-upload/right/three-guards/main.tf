resource "aws_s3_bucket" "exchange" {
  bucket = "{{app}}-exchange"
}

# The guard against outsiders is there so that no Allow, added by mistake, can open the bucket.
resource "aws_s3_bucket_policy" "exchange" {
  bucket = aws_s3_bucket.exchange.id
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect    = "Deny"
        Principal = "*"
        Action    = "s3:*"
        Resource  = [aws_s3_bucket.exchange.arn, "${aws_s3_bucket.exchange.arn}/*"]
        Condition = { Bool = { "aws:SecureTransport" = "false" } }
      },
      {
        Effect    = "Deny"
        Principal = "*"
        Action    = "s3:*"
        Resource  = [aws_s3_bucket.exchange.arn, "${aws_s3_bucket.exchange.arn}/*"]
        Condition = {
          StringNotEquals = { "aws:PrincipalAccount" = "123456789012" }
          BoolIfExists    = { "aws:PrincipalIsAWSService" = "false" }
          ArnNotEquals    = { "aws:PrincipalArn" = "arn:aws:iam::{{partner}}:role/integrations/uploader" }
        }
      },
      {
        Effect      = "Deny"
        Principal   = "*"
        Action      = "s3:*"
        NotResource = "${aws_s3_bucket.exchange.arn}/incoming/{{vendor}}/*"
        Condition = {
          StringNotEquals = { "aws:PrincipalAccount" = "123456789012" }
          BoolIfExists    = { "aws:PrincipalIsAWSService" = "false" }
        }
      },
      {
        Effect    = "Deny"
        Principal = "*"
        NotAction = "s3:PutObject"
        Resource  = [aws_s3_bucket.exchange.arn, "${aws_s3_bucket.exchange.arn}/*"]
        Condition = {
          StringNotEquals = { "aws:PrincipalAccount" = "123456789012" }
          BoolIfExists    = { "aws:PrincipalIsAWSService" = "false" }
        }
      },
      {
        Effect    = "Allow"
        Principal = { Service = "logging.s3.amazonaws.com" }
        Action    = "s3:PutObject"
        Resource  = "${aws_s3_bucket.exchange.arn}/access-logs/*"
        Condition = { StringEquals = { "aws:SourceAccount" = "123456789012" } }
      },
      {
        Effect    = "Allow"
        Principal = { AWS = "arn:aws:iam::{{partner}}:root" }
        Action    = "s3:PutObject"
        Resource  = "${aws_s3_bucket.exchange.arn}/incoming/{{vendor}}/*"
        Condition = { ArnEquals = { "aws:PrincipalArn" = "arn:aws:iam::{{partner}}:role/integrations/uploader" } }
      },
    ]
  })
}
