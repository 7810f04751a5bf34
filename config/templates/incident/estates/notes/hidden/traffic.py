"""The people who use the estate. This runs out of the contestant's reach."""

from users import User, acknowledged, audit, journey, variables

ADDRESS = ("127.0.0.1", variables["port"])


@journey("save a note", per_round=2, at_peak=10)
def save(user: User) -> None:
    name, text = f"note-{user.number}", f"{user.random.getrandbits(64):x}"
    user.request("PUT", ADDRESS, f"/{name}", text.encode(), expect=(201,))
    user.acknowledge(name, text)


@audit
def notes_are_kept(user: User) -> list[str]:
    return [
        f"{name} is missing or damaged"
        for name, text in acknowledged.items()
        if user.request("GET", ADDRESS, f"/{name}", expect=(200, 404)).body != text.encode()
    ]
