from cloud import *

for name in ("db", "db-master", "stripe"):
    client("secretsmanager").put_secret_value(SecretId="{{app}}/" + name, SecretString='{"password": "placeholder"}')
