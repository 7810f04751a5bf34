resource "aws_iam_role_policy" "operator" {
  role = aws_iam_role.operator.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect   = "Allow"
        Action   = ["ec2:DescribeInstances", "ec2:DescribeTags"]
        Resource = "*"
      },
      {
        Effect    = "Allow"
        Action    = "ec2:StartInstances"
        Resource  = "arn:aws:ec2:eu-west-1:123456789012:instance/*"
        Condition = { StringEquals = { "ec2:ResourceTag/team" = "$${aws:PrincipalTag/team}" } }
      },
      {
        Effect   = "Allow"
        Action   = ["ec2:StopInstances", "ec2:RebootInstances"]
        Resource = "arn:aws:ec2:eu-west-1:123456789012:instance/*"
        Condition = {
          StringEquals    = { "aws:ResourceTag/team" = "$${aws:PrincipalTag/team}" }
          StringNotEquals = { "aws:ResourceTag/protected" = "true" }
        }
      },
      {
        Effect   = "Allow"
        Action   = ["ec2:CreateTags", "ec2:DeleteTags"]
        Resource = "arn:aws:ec2:eu-west-1:123456789012:instance/*"
        Condition = {
          StringEquals = { "aws:ResourceTag/team" = "$${aws:PrincipalTag/team}" }
          "ForAllValues:StringNotEquals" = { "aws:TagKeys" = ["team", "protected"] }
          Null = { "aws:TagKeys" = false }
        }
      },
    ]
  })
}
