import json

from grading import answers, as_contestant, no_request_failed, result, same, settled

with result("Helm has deployed the new chart"):
    release = json.loads(as_contestant("helm -n news list -o json"))[0]
    same([release["status"], release["chart"]], ["deployed", "news-2.0.0"], "the release")
with result("the site is new and keeps its settings"):
    settled("news", "news")
    answers("http://news.news", "news 2.0: {{banner}}, 20 a page")
with result("the editors can change the banner"):
    as_contestant("helm -n news upgrade news ./chart --reuse-values --set banner=election")
    settled("news", "news")
    answers("http://news.news", "news 2.0: election, 20 a page")
no_request_failed()
