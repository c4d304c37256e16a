#!/usr/bin/env python3
"""A generated site on loopback. Prints each site's address.

Each page is about 3 KB, with a menu, three paragraphs, up to 20 subpages and five links to far-off pages.
GET /.seen tells how many different pages were asked for since it was last called.
"""

import argparse
import asyncio
import hashlib
import json

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("pages", type=int)
parser.add_argument("latency_ms", type=float, nargs="?", default=0)
parser.add_argument("sites", type=int, nargs="?", default=1)
parser.add_argument("--script", choices=["builds", "adorns"], help="each page has a script that builds its body, or one that changes nothing of note")
parser.add_argument("--menu", type=int, default=20, help="how many links the menu has")
parser.add_argument("--padding", type=int, default=0, help="how many letters follow the number in each address")
ARGS = parser.parse_args()
PAGES = ARGS.pages
LATENCY = ARGS.latency_ms / 1000
VALIDATORS = 'ETag: "a"\r\nLast-Modified: Sat, 01 Jun 2024 08:00:00 GMT\r\n'
SCRIPTS = {
    "builds": "fetch('/data' + location.pathname).then(r => r.json()).then(html => document.body.innerHTML = html)",
    "adorns": "document.documentElement.className = 'js'",
}
BRANCHES = 20
PADDING = "-" + "x" * ARGS.padding if ARGS.padding else ""
WORDS = [hashlib.sha256(bytes([n])).hexdigest().translate(str.maketrans("0123456789", "ghiklmnrst"))[: 3 + n % 6] for n in range(256)]
TEXTS = ["<p>%s</p>" % " ".join(WORDS[byte] for byte in hashlib.sha512(b"%d" % n).digest()[:60]) for n in range(1021)]
seen = bytearray(PAGES)


def items(numbers):
    return "".join(f'<li><a href="/{f"doc/{n}{PADDING}" if n else ""}">Page {n}</a></li>' for n in numbers)


MENU = items(range(min(ARGS.menu, PAGES)))


def body(n):
    below = range(n * BRANCHES + 1, min(PAGES, (n + 1) * BRANCHES + 1))
    far = ((n * 48271 + k * 16807 * 31) % PAGES for k in range(5))
    text = TEXTS[n % 1021] + TEXTS[n % 1019] + TEXTS[n % 1013]
    return f"<nav><ul>{MENU}</ul></nav><main>{text}<ul>{items(below)}{items(far)}</ul></main>"


def page(n):
    script = '<script defer src="/app.js"></script>' if ARGS.script else ""
    return f"<!doctype html><title>Page {n}</title>{script}{'' if ARGS.script == 'builds' else body(n)}"


def reply(status, body="", headers=""):
    return f"HTTP/1.1 {status}\r\nContent-Length: {len(body)}\r\n{headers}\r\n{body}".encode()


def respond(head):
    path = head.split(" ")[1]
    if path == "/.seen":
        count = seen.count(1)
        seen[:] = bytes(PAGES)
        return reply("200 OK", str(count))
    if path == "/app.js" and ARGS.script:
        return reply("200 OK", SCRIPTS[ARGS.script], "Content-Type: text/javascript\r\n")
    is_data, path = path.startswith("/data/"), path.removeprefix("/data")
    number = "0" if path == "/" else path.removeprefix("/doc/").removesuffix(PADDING)
    if not number.isdigit() or int(number) >= PAGES:
        return reply("404 Not Found")
    if is_data:
        return reply("200 OK", json.dumps(body(int(number))), "Content-Type: application/json\r\n")
    seen[int(number)] = 1
    if "if-none-match" in head.lower():
        return reply("304 Not Modified")
    return reply("200 OK", page(int(number)), "Content-Type: text/html; charset=utf-8\r\n" + VALIDATORS)


class Client(asyncio.Protocol):
    pending = ""

    def connection_made(self, transport):
        self.send = transport.write

    def data_received(self, data):
        self.pending += data.decode("latin-1")
        while "\r\n\r\n" in self.pending:
            head, self.pending = self.pending.split("\r\n\r\n", 1)
            if LATENCY:
                loop.call_later(LATENCY, self.send, respond(head))
            else:
                self.send(respond(head))


loop = asyncio.new_event_loop()
for _ in range(ARGS.sites):
    server = loop.run_until_complete(loop.create_server(Client, "127.0.0.1", 0))
    print("http://127.0.0.1:%d/" % server.sockets[0].getsockname()[1], flush=True)
loop.run_forever()
