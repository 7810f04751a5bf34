from cloud import *

bucket = state()["aws_s3_bucket.files"]["bucket"]
client("s3").put_object(Bucket=bucket, Key="contract.pdf", Body="signed")
with open(os.environ["HIDDEN"] + "/start.json", "w") as file:
    json.dump({"bucket": bucket, "key": state()["random_password.signing"]["result"]}, file)
