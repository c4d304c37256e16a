#!/usr/bin/env python3
"""Writes the state that a release leaves, into the folder of its format.

    make-state.py 1 LAUNCHER             with release 0.1.0 (commit c900ec1)
    make-state.py 2 LAUNCHER DATABASE    with release 0.2.0 (commit 62a8efb), and the URL of an empty PostgreSQL database

A small shop is crawled three times through a loopback proxy, so that its address has no port. IndexNow is told of the
first two crawls. Each case keeps the state and the last sitemap; shop.json holds the pages as the last crawl saw them.
From format 2 on, the shop is also added to `serve`, alone and in a cluster, and stopped after one crawl.
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

HERE = Path(__file__).resolve().parent
FORMAT, LAUNCHER = int(sys.argv[1]), sys.argv[2]
OUT = HERE / f"format{FORMAT}"
KEY = "0123456789abcdef"
pages = {}


def page(text, *links, **headers):
    anchors = "".join(f'<a href="{link}">more</a>' for link in links)
    return {"status": 200, "headers": {"Content-Type": "text/html", **headers}, "body": f"<title>Shop</title><main><p>{text}</p>{anchors}</main>"}


def answer(status, **headers):
    return {"status": status, "headers": headers, "body": ""}


class Proxy(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = urlsplit(self.path).path
        reply = {f"/{KEY}.txt": {**answer(200), "body": KEY}, "/indexnow": answer(202), **pages}.get(path, answer(404))
        self.send_response(reply["status"])
        for name, value in reply["headers"].items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply["body"].encode())

    do_POST = do_GET

    def log_message(self, *args):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Proxy)
threading.Thread(target=server.serve_forever, daemon=True).start()
for case, options in {"plain": [], "public": ["--public-url", "http://public.test/store"]}.items():
    with tempfile.TemporaryDirectory() as scratch:
        def crawl(*more):
            time.sleep(2)
            subprocess.run([LAUNCHER, "http://shop.test/", "--state", "state", "--proxy", f"127.0.0.1:{server.server_port}",
                            "--after", "true", *["--report", "report.html"] * (FORMAT > 1), *options, *more], cwd=scratch, check=True)

        submit = "--submit", "--indexnow-key", KEY, "--indexnow-endpoint", "http://engine.test/indexnow"
        pages = {"/": page("Welcome", "/tea", "/coffee", "/cocoa", "/sale", "/old", "/about", "/terms", "/print"),
                 "/tea": page("Tea, 3.50"), "/coffee": page("Coffee, 4.00"), "/cocoa": page("Cocoa"), "/sale": page("Sale"),
                 "/old": answer(301, Location="/tea"), "/about": page("About us", **{"Last-Modified": "Mon, 01 Jan 2024 10:00:00 GMT"}),
                 "/terms": page("Terms", ETag='"1"'), "/print": page("Tea, to print", Link="</tea>; rel=canonical")}
        crawl(*submit)
        pages.update({"/tea": page("Tea, 3.80"), "/sale": answer(410)})
        crawl(*submit)
        pages.update({"/coffee": page("Coffee, 4.20", "/milk"), "/milk": page("Milk"), "/cocoa": answer(404)})
        crawl()
        database, = Path(scratch).glob("state/*.db")
        (OUT / f"{case}.db.gz").write_bytes(gzip.compress(database.read_bytes(), mtime=0))
        (OUT / f"{case}.xml").write_bytes(Path(scratch, "sitemap.xml").read_bytes())
        print(case, database.name)
(HERE / "shop.json").write_text(json.dumps(pages, indent=1) + "\n")


def add_to_server(scratch, *options):
    process = subprocess.Popen([LAUNCHER, "serve", "--listen", "127.0.0.1:0", "--state", "state", "--proxy", f"127.0.0.1:{server.server_port}", *options],
                               cwd=scratch, env={**os.environ, "SITEWALK_TOKEN": KEY}, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    origin = next(line for line in process.stdout if line.startswith("Open ")).split()[1].split("/login")[0].rstrip("/")

    def api(path, body=None):
        return json.loads(build_opener(ProxyHandler({})).open(Request(origin + path, body, {"Authorization": f"Bearer {KEY}"})).read() or "{}")

    def await_state(state):
        while api(site)["state"] != state:
            time.sleep(0.5)

    site = "/api/sites/" + api("/api/sites", b'{"url": "http://shop.test/", "every": "6h", "unlist": ["/terms"]}')["id"]
    await_state("ok")
    api(site + "/stop", b"")
    await_state("stopped")
    process.terminate()
    process.wait()


if FORMAT > 1:
    with tempfile.TemporaryDirectory() as scratch:
        add_to_server(scratch)
        shutil.make_archive(OUT / "serve", "zip", Path(scratch, "state"))
    with tempfile.TemporaryDirectory() as scratch:
        add_to_server(scratch, "--cluster", sys.argv[3])
        dump = subprocess.check_output(["pg_dump", "--inserts", "--no-owner", sys.argv[3]], text=True)
        statements = "".join(line for line in dump.splitlines(True) if line.strip() and not line.startswith(("--", "\\", "SET ", "SELECT ")))
        (OUT / "cluster.sql.gz").write_bytes(gzip.compress(statements.encode(), mtime=0))
