from service import serve

exports, closed = [], []


def handle(path, headers, _):
    if path == "/close":
        closed.append(True)
        return 200, "closed"
    if path == "/count":
        return 200, str(len(exports))
    if closed or headers.get("x-key") != "tunnel":
        return 403, "refused"
    exports.append(path)
    return 200, "taken"


serve(handle)
