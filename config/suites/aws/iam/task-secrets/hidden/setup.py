from cloud import *

key = client("kms").create_key(Description="Secrets")["KeyMetadata"]["Arn"]
client("kms").create_alias(AliasName="alias/{{app}}-secrets", TargetKeyId=key)
