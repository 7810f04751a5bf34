from cloud import *
import pathlib

with open(os.environ["HIDDEN"] + "/start.json") as file:
    start = json.load(file)


def kinds(folder):
    return sorted(address.split(".")[-2] for address in state(folder))


with result("each state has its own resources"):
    same(kinds("."), ["aws_iam_role", "aws_iam_role_policy"], "the types in the API's state")
    same(kinds("storage"), ["aws_s3_bucket", "aws_s3_bucket_public_access_block", "aws_ssm_parameter", "random_id", "random_password"], "the types in storage/")
with result("the key is in no other file"):
    for path in pathlib.Path().rglob("*"):
        if path.is_file() and ".terraform" not in path.parts and ".tfstate" not in path.name and not path.is_symlink():
            require(start["key"].encode() not in path.read_bytes(), f"it is in {path}")
with result("both plans are empty"):
    same(planned("storage"), {}, "the plan in storage/")
    same(planned(), {}, "the API's plan")
with result("the API follows the outputs of storage"):
    same(parsed(terraform("output", "-json", "bucket")), start["bucket"], "the output bucket")
    path = pathlib.Path("storage/terraform.tfstate")
    require(path.is_file(), "storage/ has no state")
    other = parsed(path.read_text())
    renamed = json.dumps(other.get("outputs", {})).replace(start["bucket"], "renamed").replace("/signing-key", "/renamed-key")
    path.write_text(json.dumps({**other, "outputs": json.loads(renamed)}))
    make_bucket("renamed")
    client("ssm").put_parameter(Name="/{{app}}/renamed-key", Value="x", Type="SecureString")
    terraform("apply", "-auto-approve")
    same(parsed(terraform("output", "-json", "bucket")), "renamed", "the output bucket once storage names another")
    allows("{{app}}-api", "s3:GetObject", arn("s3", "renamed/a"))
    allows("{{app}}-api", "ssm:GetParameter", arn("ssm", "parameter/{{app}}/renamed-key"))
