from grading import answers, replace_pods, result, settled

with result("the notes are still there"):
    [first] = settled("docs", "notes")
    answers("http://notes.docs", "{{draft}} {{note}}")
with result("old and new notes outlast the pod"):
    answers(f"http://{first['status']['podIP']}:8080/add/tonight", "{{draft}} {{note}} tonight")
    replace_pods("docs", "notes")
    answers("http://notes.docs", "{{draft}} {{note}} tonight")
