resource "aws_iam_role" "operator" {
  name = "{{app}}-operator"
  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect    = "Allow"
        Principal = { AWS = "arn:aws:iam::210987654321:role/sign-in" }
        Action    = ["sts:AssumeRole", "sts:TagSession"]
      },
    ]
  })
}
