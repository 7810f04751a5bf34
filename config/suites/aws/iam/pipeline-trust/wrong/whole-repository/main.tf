resource "aws_iam_openid_connect_provider" "github" {
  url             = "https://token.actions.githubusercontent.com"
  client_id_list  = ["sts.amazonaws.com", "{{org}}-deploy"]
  thumbprint_list = ["ffffffffffffffffffffffffffffffffffffffff"]
}

resource "aws_iam_role" "plan" {
  name = "{{app}}-plan"
  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect    = "Allow"
        Principal = { Federated = aws_iam_openid_connect_provider.github.arn }
        Action    = "sts:AssumeRoleWithWebIdentity"
        Condition = {
          StringLike = {
            "token.actions.githubusercontent.com:aud" = "sts.amazonaws.com"
            "token.actions.githubusercontent.com:sub" = ["repo:{{org}}/{{app}}:*", "repo:{{org}}/{{app}}:ref:refs/heads/{{branch}}"]
          }
        }
      },
    ]
  })
}

resource "aws_iam_role" "deploy" {
  name = "{{app}}-deploy"
  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect    = "Allow"
        Principal = { Federated = aws_iam_openid_connect_provider.github.arn }
        Action    = "sts:AssumeRoleWithWebIdentity"
        Condition = {
          StringLike = {
            "token.actions.githubusercontent.com:aud" = "{{org}}-deploy"
            "token.actions.githubusercontent.com:sub" = ["repo:{{org}}/{{app}}:environment:staging", "repo:{{org}}/{{app}}:environment:{{stage}}"]
          }
        }
      },
    ]
  })
}
