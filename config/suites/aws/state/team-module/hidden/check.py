from cloud import *

with result("the module manages the three teams, and nothing else is managed"):
    kinds = ("aws_s3_bucket", "aws_s3_bucket_public_access_block", "aws_ssm_parameter")
    same(sorted(state()), sorted(f'module.team["{team}"].{kind}.this' for team in ("search", "ads", "maps") for kind in kinds), "the state")
with result("the leaving team's parameter is gone"):
    same(client("ssm").get_parameters(Names=["/{{app}}/{{leaving}}/bucket"])["Parameters"], [], "that parameter")
