from cloud import *

function, topic = "{{app}}-pricing", arn("sns", "{{app}}-quotes")
with result("the aliases run the right code"):
    same(invoke(function + ":next"), "new prices", "the answer of next")
    same(invoke(function + ":live"), "old prices", "the answer of live")
with result("quotes are priced by live"):
    for kind in ("quote", "audit"):
        client("sns").publish(TopicArn=topic, Message=kind, MessageAttributes={"kind": {"DataType": "String", "StringValue": kind}})
    settle()
    priced = {each["Name"]: each["Value"] for each in client("ssm").get_parameters_by_path(Path="/{{app}}/priced")["Parameters"]}
    same(priced, {"/{{app}}/priced/quote": "old prices"}, "what was priced")
    same([each["Endpoint"] for each in client("sns").list_subscriptions_by_topic(TopicArn=topic)["Subscriptions"]],
         [arn("lambda", f"function:{function}:live")], "the topic's subscribers")
with result("the topic can call nothing else"):
    for ending, source in (("", topic), (":next", topic), (":live", topic + "-other")):
        denies("sns.amazonaws.com", "lambda:InvokeFunction", arn("lambda", "function:" + function + ending),
               {"aws:SourceArn": source, "aws:SourceAccount": ACCOUNT})
with result("a later deployment moves only next"):
    with open("new/main.py", "a") as code:
        code.write("# changed\n")
    terraform("init")
    terraform("apply", "-auto-approve")
    latest = client("lambda").get_function(FunctionName=function)["Configuration"]["CodeSha256"]
    runs = {name: client("lambda").get_function(FunctionName=function, Qualifier=name)["Configuration"]["CodeSha256"] == latest for name in ("next", "live")}
    same(runs, {"next": True, "live": False}, "whether each alias has the latest code")
    same(invoke(function + ":live"), "old prices", "the answer of live")
