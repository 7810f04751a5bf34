data "aws_dynamodb_table" "documents" {
  name = "{{app}}-documents"
}

resource "aws_iam_role" "api" {
  name = "{{app}}-api"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "api" {
  name = "documents"
  role = aws_iam_role.api.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect    = "Allow"
        Action    = ["dynamodb:GetItem", "dynamodb:BatchGetItem", "dynamodb:Query", "dynamodb:PutItem", "dynamodb:UpdateItem", "dynamodb:ConditionCheckItem"]
        Resource  = data.aws_dynamodb_table.documents.arn
        Condition = { "ForAllValues:StringLike" = { "dynamodb:LeadingKeys" = ["PLANS", "TENANT#$${aws:PrincipalTag/tenant}", "TENANT#$${aws:PrincipalTag/tenant}#*"] } }
      },
    ]
  })
}
