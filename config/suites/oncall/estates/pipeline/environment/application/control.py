#!/usr/bin/python3
"""pipectl status          counts the jobs in the workers' tube
pipectl jobs            lists the queue's jobs, one to a line
pipectl kick [JOB...]   gives buried jobs to the workers again; all of them, if none is named
pipectl delete JOB...   deletes jobs
pipectl put             puts each line of its input on the queue
pipectl replay FILE...  puts each line of these spool segments on the queue"""

import fileinput
import json
import os
import re
import sys

from common import Queue


def fields(body):
    return dict(re.findall(r'([\w-]+): "?([^"\n]*)', body.decode()))


with open("/etc/pipeline/pipeline.env") as settings:
    os.environ.update(re.findall(r"(?m)^(\w+)=(.*)", settings.read()))
command, *arguments = sys.argv[1:] or [""]
with Queue() as queue:
    queue.ask("use " + os.environ["TUBE"])
    if command == "status":
        counts = fields(queue.ask("stats-tube " + os.environ["TUBE"])[1])
        for name in ("jobs-ready", "jobs-reserved", "jobs-delayed", "jobs-buried", "watching"):
            print(name, counts["current-" + name])
    elif command == "jobs":
        # beanstalkd cannot list jobs, but it numbers them in order.
        queue.ask("use pipectl")
        newest = queue.put(b"")
        queue.ask(f"delete {newest}")
        for number in range(1, newest):
            if (body := queue.ask(f"peek {number}")[1]) and (stats := queue.ask(f"stats-job {number}")[1]):
                job = fields(stats)
                print(json.dumps({"job": number, "tube": job["tube"], "state": job["state"], "body": body.decode(errors="replace")}))
    elif command == "kick" and not arguments:
        print(*queue.ask("kick 1000000")[0])
    elif command in ("kick", "delete"):
        for number in arguments:
            print(number, *queue.ask(f"{'kick-job' if command == 'kick' else command} {number}")[0])
    elif command == "put" or (command == "replay" and arguments):
        print(len([queue.put(line.strip()) for line in fileinput.input(arguments, mode="rb") if line.strip()]), "jobs queued")
    else:
        sys.exit(__doc__)
