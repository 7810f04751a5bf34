from cloud import *

for team in ("search", "{{leaving}}", "ads", "maps"):
    client("s3").put_object(Bucket="{{app}}-" + team, Key="data.csv", Body=team)
