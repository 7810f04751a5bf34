"""Keeps streams to a model open, and prints when it began and the milliseconds to each call's first byte.

Usage: streams.py STREAMS ROUNDS SECONDS, the last being the length of one reply. The first round is not timed.
"""
import asyncio
import json
import os
import sys
import time
import urllib.parse

STREAMS, ROUNDS, SECONDS = map(int, sys.argv[1:])
URL = urllib.parse.urlsplit(os.environ["OPENAI_BASE_URL"])
BODY = json.dumps({
    "model": "mock",
    "stream": True,
    "stream_options": {"include_usage": True},
    "messages": [{"role": "system", "content": "Be brief. " * 5000}, {"role": "user", "content": "Six times seven?"}],
})
REQUEST = (
    f"POST {URL.path}/chat/completions HTTP/1.1\r\nhost: {URL.netloc}\r\ncontent-length: {len(BODY)}\r\n"
    f"authorization: Bearer {os.environ['OPENAI_API_KEY']}\r\n\r\n{BODY}"
).encode()


async def stream(number):
    await asyncio.sleep(SECONDS * number / STREAMS)
    reader, writer = await asyncio.open_connection(URL.hostname, URL.port)
    waits = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        writer.write(REQUEST)
        await reader.readuntil(b"data:")
        waits.append(1000 * (time.perf_counter() - start))
        await reader.readuntil(b"[DONE]")
        await reader.readuntil(b"\r\n0\r\n\r\n")
    return waits[1:]


async def main():
    began = time.time()
    waits = await asyncio.gather(*map(stream, range(STREAMS)))
    print(json.dumps({"began": began,  "millis": [wait for own in waits for wait in own]}))


asyncio.run(main())
