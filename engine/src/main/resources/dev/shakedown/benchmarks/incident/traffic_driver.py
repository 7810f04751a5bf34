"""Sends an estate's traffic in rounds of a fixed size, as the engine asks, and keeps the record of it."""

import collections
import importlib
import itertools
import json
import random
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import users

HISTORY_ROUNDS = 6
BACKGROUND_ROUNDS = 3
STEADY_ROUNDS = 4
PEAK_WAVES = 2
# Seconds of an idle machine to wait for one answer. The short wait is used only where no verdict rests on it.
LONG_WAIT = 15
SHORT_WAIT = 2
# During a step, so many journeys follow one another closely. The rest come each second, up to a limit for the trial.
CLOSE_JOURNEYS = 40
MOST_JOURNEYS_DURING_STEPS = 1500
LONGEST_RECORD = 6000


class Traffic:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.stage = ""
        self.numbers: dict[str, itertools.count] = collections.defaultdict(lambda: itertools.count(1))
        self.entries: list[dict] = []
        self.steps = 0
        self.sent_during_steps = 0
        self.flow: tuple[threading.Thread, threading.Event, list] | None = None
        # For each journey, its rounds in a row without a failure. It has worked if that was once so for long enough.
        self.clean_rounds: collections.Counter = collections.Counter()
        self.has_worked: set[str] = set()
        # How the faults fail. One that comes and goes may have spared a journey at the opening, and strike it later.
        self.known_symptoms: set[str] = set()
        self.requests = 0
        self.broken = 0

    def user(self, name: str, patience: float, crowd: threading.Barrier | None = None) -> users.User:
        number = next(self.numbers[name])
        return users.User(number, random.Random(f"{self.seed}/{name}/{number}"), patience, crowd)

    def send(self, journey: users.Journey, user: users.User) -> dict:
        entry = {"stage": self.stage, "journey": journey.name, "number": user.number}
        try:
            journey.run(user)
        except Exception as error:  # The contestant decides what is answered, so any exception is its failure.
            entry["failure"] = describe(error)
            if user.crowd:
                user.crowd.abort()
        if user.written:
            entry["acknowledged"] = user.written
        self.entries.append(entry)
        return entry

    def round(self, patience: float, graded: bool = False) -> list[dict]:
        """The kinds of journey run side by side, so that one which hangs holds up no other."""

        def repeat(journey: users.Journey) -> list[dict]:
            sent: list[dict] = []
            # One failure settles a graded round, and more that hang would only add to the wait.
            while len(sent) < journey.per_round and not (graded and failures(sent)):
                sent.append(self.send(journey, self.user(journey.name, patience)))
            return sent

        with ThreadPoolExecutor(len(users.journeys)) as threads:
            return list(itertools.chain.from_iterable(threads.map(repeat, users.journeys)))

    def clean_streak(self, rounds: int, patience: float) -> str:
        """Services may be warming up, so it is enough that so many rounds in a row come to pass."""
        problem = ""

        def passes() -> bool:
            nonlocal problem
            problem = next(filter(None, (summary(self.round(LONG_WAIT, graded=True)) for _ in range(rounds))), "")
            return not problem

        users.eventually(passes, patience)
        return problem

    def history(self) -> str:
        return self.clean_streak(HISTORY_ROUNDS, 20)

    def background(self) -> None:
        for _ in range(BACKGROUND_ROUNDS):
            self.round(LONG_WAIT)

    def opening(self) -> None:
        sent = [entry for _ in range(BACKGROUND_ROUNDS) for entry in self.round(SHORT_WAIT)]
        self.has_worked = {entry["journey"] for entry in sent} - {entry["journey"] for entry in failures(sent)}
        self.known_symptoms = {symptom(entry) for entry in failures(sent)}

    def begin_step(self) -> None:
        if self.flow:
            return
        self.steps += 1
        self.stage = f"step {self.steps}"
        stop = threading.Event()
        sent: list[dict] = []

        def flow() -> None:
            for journey in itertools.cycle([each for each in users.journeys for _ in range(each.per_round)]):
                pause = 0.05 if len(sent) < CLOSE_JOURNEYS else 1
                if stop.wait(pause) or self.sent_during_steps >= MOST_JOURNEYS_DURING_STEPS:
                    return
                self.sent_during_steps += 1
                sent.append(self.send(journey, self.user(journey.name, SHORT_WAIT)))

        self.flow = threading.Thread(target=flow), stop, sent
        self.flow[0].start()

    def end_step(self) -> None:
        if not self.flow:
            return
        thread, stop, during = self.flow
        self.flow = None
        stop.set()
        thread.join()
        after = self.round(SHORT_WAIT)
        self.requests += len(during) + len(after)
        for journey in users.journeys:
            failed_during, failed_after = (
                sum(entry["journey"] == journey.name and symptom(entry) not in self.known_symptoms for entry in failures(sent))
                for sent in (during, after)
            )
            if journey.name in self.has_worked:
                # However long the command took, it counts for one round at most.
                self.broken += min(failed_during, journey.per_round) + failed_after
            failed = any(entry["journey"] == journey.name for entry in failures(after))
            self.clean_rounds[journey.name] = 0 if failed else self.clean_rounds[journey.name] + 1
            if self.clean_rounds[journey.name] >= STEADY_ROUNDS:
                self.has_worked.add(journey.name)
        if min(self.clean_rounds.values()) >= STEADY_ROUNDS:
            self.known_symptoms.clear()

    def end_work(self) -> dict:
        self.end_step()
        return {"requests": self.requests, "broken": self.broken, "acknowledged": len(users.acknowledged)}

    def steady(self) -> str:
        return self.clean_streak(STEADY_ROUNDS, 4)

    def steady_at_once(self) -> str:
        return self.clean_streak(STEADY_ROUNDS, 0)

    def peak(self) -> str:
        for _ in range(PEAK_WAVES):
            wave = []
            for journey in filter(lambda each: each.at_peak, users.journeys):
                crowd = threading.Barrier(journey.at_peak)
                wave += [(journey, self.user(journey.name, LONG_WAIT, crowd)) for _ in range(journey.at_peak)]
            with ThreadPoolExecutor(max(len(wave), 1)) as threads:
                problem = summary(list(threads.map(lambda pair: self.send(*pair), wave)))
            if problem:
                return problem
        problem = summary(self.round(LONG_WAIT, graded=True))
        return problem and f"once the peak was over, {problem}"

    def audit(self) -> str:
        with open("acknowledged.json", "w", encoding="utf-8") as file:
            json.dump(users.acknowledged, file)
        problems: list[str] = []

        def settled() -> bool:
            problems.clear()
            for run in users.audits:
                try:
                    problems.extend(run(self.user("audit", LONG_WAIT)))
                except Exception as error:
                    problems.append(f"the writes cannot be read back: {describe(error)}")
            return not problems

        users.eventually(settled, 8)
        more = f"; and {len(problems) - 4} more" if len(problems) > 4 else ""
        return "; ".join(problems[:4]) + more

    def record(self) -> str:
        return "".join(json.dumps(entry) + "\n" for entry in self.entries[-LONGEST_RECORD:])


def describe(error: Exception) -> str:
    return (str(error) if isinstance(error, users.Failed) else repr(error))[:300]


def failures(sent: list[dict]) -> list[dict]:
    return [entry for entry in sent if "failure" in entry]


def symptom(entry: dict) -> str:
    """The status, or else the words of the failure without what differs from request to request."""
    status = re.search(r"answered with (\d+)", entry["failure"])
    return status[1] if status else re.sub(r"\S*[\d/]\S*|^[A-Z]+ ", "", entry["failure"])


def summary(sent: list[dict]) -> str:
    first = {entry["journey"]: entry["failure"] for entry in reversed(failures(sent))}
    told = "; ".join(f"'{name}' failed: {why}" for name, why in sorted(first.items())[:3])
    return told and f"expected all of {len(sent)} journeys to succeed, but {len(failures(sent))} did not. {told}"


def main() -> None:
    settings = json.loads(input())
    users.variables.update(settings["variables"])
    importlib.import_module("traffic")
    if not any(journey.per_round for journey in users.journeys):
        sys.exit("traffic.py declares no journey")
    traffic = Traffic(settings["seed"])
    for command in map(str.strip, sys.stdin):
        if command == "begin-step":
            traffic.begin_step()
            continue
        if not command.startswith("end-"):
            traffic.stage = command
        reply = json.dumps(getattr(traffic, command.replace("-", "_"))())
        # On a line of its own, whatever traffic.py has printed.
        sys.stdout.write(f"\nreply {reply}\n")


if __name__ == "__main__":
    main()
