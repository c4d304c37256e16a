#!/usr/bin/env python3
"""Writes the fixtures in this folder. Give it the launcher of release 0.1.0 (commit c900ec1).

A small shop is crawled three times through a loopback proxy, so that its address has no port. IndexNow is told of the
first two crawls. Each case keeps the state and the last sitemap; site.json holds the pages as the last crawl saw them.
"""

import gzip
import json
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

HERE = Path(__file__).resolve().parent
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
            subprocess.run([sys.argv[1], "http://shop.test/", "--state", "state", "--proxy", f"127.0.0.1:{server.server_port}",
                            "--after", "true", *options, *more], cwd=scratch, check=True)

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
        (HERE / f"{case}.db.gz").write_bytes(gzip.compress(database.read_bytes(), mtime=0))
        (HERE / f"{case}.xml").write_bytes(Path(scratch, "sitemap.xml").read_bytes())
        print(case, database.name)
(HERE / "site.json").write_text(json.dumps(pages, indent=1) + "\n")
