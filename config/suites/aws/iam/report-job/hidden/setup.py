from cloud import *

key = client("kms").create_key(Description="Reports")["KeyMetadata"]["Arn"]
client("kms").create_alias(AliasName="alias/{{app}}-reports", TargetKeyId=key)
