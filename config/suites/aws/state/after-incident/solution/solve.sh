sed -i -e 's/retention_in_days = 30/retention_in_days = 90/' -e 's/pool-size = "20"/pool-size = "{{pool}}"/' \
  -e 's/timeout = "5"/timeout = "5", retries = "4"/' main.tf
cat >>main.tf <<'END'

resource "aws_iam_role_policy" "fallback" {
  name = "fallback"
  role = aws_iam_role.api.name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "arn:aws:s3:::{{app}}-assets-replica/*" }]
  })
}

import {
  to = aws_ssm_parameter.settings["retries"]
  id = "/{{app}}/retries"
}

import {
  to = aws_iam_role_policy.fallback
  id = "{{app}}-api:fallback"
}
END
aws iam detach-role-policy --role-name {{app}}-api --policy-arn arn:aws:iam::aws:policy/AdministratorAccess
aws iam delete-role-policy --role-name {{app}}-api --policy-name fallback-2
aws ssm delete-parameter --name /{{app}}/skip-signature-check
aws logs delete-subscription-filter --log-group-name /{{app}}/api --filter-name debugging
"$TERRAFORM" apply -auto-approve
