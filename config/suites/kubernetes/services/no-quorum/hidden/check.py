from grading import answers, replace_pods, result, settled

with result("both members are ready"):
    settled("ledger", "store", "statefulsets")
with result("they come back with their data"):
    replace_pods("ledger", "store", "statefulsets")
    answers("http://store-0.store-peers.ledger:8080", "{{entry}}")
