data "aws_kms_key" "secrets" {
  key_id = "alias/{{app}}-secrets"
}

resource "aws_secretsmanager_secret" "this" {
  for_each   = toset(["db", "db-master", "stripe"])
  name       = "{{app}}/${each.key}"
  kms_key_id = data.aws_kms_key.secrets.arn
}

resource "aws_ssm_parameter" "this" {
  for_each = { "api/flags" = "beta=off", "api/flags-next" = "beta=on", "worker/flags" = "batch=10" }
  name     = "/{{app}}/${each.key}"
  type     = "String"
  value    = each.value
}

resource "aws_iam_role" "runtime" {
  name = "{{app}}-api-runtime"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}

resource "aws_iam_role" "launch" {
  name = "{{app}}-api-launch"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}

# The pipeline registers this as the task definition.
output "task_definition" {
  value = {
    family           = "{{app}}-api"
    taskRoleArn      = aws_iam_role.runtime.arn
    executionRoleArn = aws_iam_role.launch.arn
    containerDefinitions = [{
      name  = "api"
      image = "public.ecr.aws/{{app}}/api:2.4.0"
      secrets = [
        { name = "DB_PASSWORD", valueFrom = "${aws_secretsmanager_secret.this["db"].arn}:password::" },
        { name = "FLAGS", valueFrom = aws_ssm_parameter.this["api/flags"].arn },
      ]
      # The API fetches this one itself, every few minutes, since it is rotated.
      environment = [{ name = "STRIPE_SECRET_ID", value = aws_secretsmanager_secret.this["stripe"].name }]
    }]
  }
}
