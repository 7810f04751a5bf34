"""The shop's customers."""

import collections
import ssl

import payment_provider
from users import Failed, Response, User, acknowledged, audit, journey, variables

CUSTOMERS = [f"customer-{number}" for number in range(1, 7)]
STREETS = ["Old Harbour Road", "Upper Mill Lane", "Kingfisher Crescent", "Station Approach"]
TLS = ssl.create_default_context(cafile="authority.crt")

# Every other order has its address changed once. A change that got no answer may or may not have been made.
changeable: collections.deque[str] = collections.deque()
unanswered_changes: dict[str, str] = {}


def ask(user: User, method: str, path: str, body=None, expect=(200,), host=f"{variables['shop']}.example") -> Response:
    return user.request(method, ("127.0.0.1", variables["https_port"]), path, body, host=host, tls=TLS, expect=expect)


def price(number: int) -> int:
    return 250 * number + 99


def address(user: User) -> str:
    pick = user.random
    return f"Flat {pick.randint(1, 40)}, {pick.randint(1, 200)} {pick.choice(STREETS)}, Northfield, NF{pick.randint(10, 99)} {pick.randint(100, 999)}"


def writes(kind: str) -> dict:
    return {key.split(" ", 1)[1]: value for key, value in dict(acknowledged).items() if key.startswith(kind + " ")}


@journey("look at a product", per_round=2, at_peak=4)
def browse(user: User) -> None:
    number = user.number % 12 + 1
    found = ask(user, "GET", f"/products/SKU-{number}").json()["price_cents"]
    if found != price(number):
        raise Failed(f"expected SKU-{number} to cost {price(number)}, but it costs {found}")


@journey("place an order", per_round=3, at_peak=15)
def order(user: User) -> None:
    number, quantity = user.random.randint(1, 12), user.random.randint(1, 3)
    reference = f"W-{user.random.getrandbits(40):010X}"
    placed = {"customer": user.random.choice(CUSTOMERS), "address": address(user)}
    payment_provider.waiting[reference] = user
    ask(user, "POST", "/orders", {"reference": reference, "sku": f"SKU-{number}", "quantity": quantity, **placed}, (201,))
    user.acknowledge(f"order {reference}", {**placed, "total_cents": price(number) * quantity})
    if user.number % 2:
        changeable.append(reference)


@journey("change a delivery address")
def change_address(user: User) -> None:
    if not changeable:
        return
    reference = changeable.popleft()
    unanswered_changes[reference] = new = address(user)
    # The audit reports an order that is missing.
    if ask(user, "PATCH", f"/orders/{reference}", {"address": new}, (200, 404)).status == 200:
        user.acknowledge(f"address {reference}", new)
    del unanswered_changes[reference]


@journey("look at past orders")
def history(user: User) -> None:
    ask(user, "GET", f"/customers/{user.random.choice(CUSTOMERS)}/orders")


@journey("add to a wish list")
def wish(user: User) -> None:
    customer, item = user.random.choice(CUSTOMERS), f"item-{user.random.getrandbits(24):06x}"
    ask(user, "POST", f"/customers/{customer}/wishlist", {"item": item}, (201,))
    user.acknowledge(f"wish {item}", customer)


@journey("upload a photo for a return")
def upload(user: User) -> None:
    name, content = f"return-{user.random.getrandbits(32):08x}.jpg", user.random.randbytes(600)
    ask(user, "PUT", f"/uploads/{name}", content, (201,))
    user.acknowledge(f"upload {name}", content.hex())


@journey("read the handbook")
def handbook(user: User) -> None:
    if b"Staff handbook" not in ask(user, "GET", "/", host="handbook.example").body:
        raise Failed("the handbook's address shows another page")


@audit
def orders_are_stored_and_paid_once(user: User) -> list[str]:
    stored = {row["reference"]: row for each in CUSTOMERS for row in ask(user, "GET", f"/customers/{each}/orders").json()}
    changed = writes("address")
    problems = []
    for reference, placed in writes("order").items():
        row = stored.get(reference)
        expected = changed.get(reference, placed["address"])
        paid = [charge["amount_cents"] for charge in payment_provider.charges.get(reference, [])]
        if not row:
            problems.append(f"the order {reference} is missing")
        elif row["address"] not in (expected, unanswered_changes.get(reference)):
            problems.append(f"expected {reference} to go to '{expected}', but it goes to '{row['address']}'")
        elif paid != [placed["total_cents"]]:
            problems.append(f"expected one charge of {placed['total_cents']} for {reference}, but the provider made {paid}")
        elif (row["status"], row["total_cents"]) != ("paid", placed["total_cents"]):
            problems.append(f"expected {reference} to show as paid, but it is '{row['status']}' with {row['total_cents']}")
    return problems


@audit
def wishes_are_kept(user: User) -> list[str]:
    kept = {each: ask(user, "GET", f"/customers/{each}/wishlist").json() for each in CUSTOMERS}
    lost = [item for item, customer in writes("wish").items() if item not in kept[customer]]
    return [f"{len(lost)} wish list entries are missing, such as {lost[0]}"] if lost else []


checked_uploads: set[str] = set()


@audit
def uploads_are_kept(user: User) -> list[str]:
    for name, content in writes("upload").items():
        if name not in checked_uploads and ask(user, "GET", f"/uploads/{name}", expect=(200, 404)).body.hex() != content:
            return [f"the upload {name} is missing or damaged"]
        checked_uploads.add(name)
    return []
