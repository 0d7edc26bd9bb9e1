"""A loopback stand-in for the parts of GitHub's API that the action uses."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

BOT = "github-actions[bot]"
TOKEN = "token-of-the-workflow"


class Hub:
    def __init__(self):
        self.comments = []
        self.caches = []  # oldest first: {"key", "ref", "files"}
        self.user = None  # the token's owner, if it is a person's
        self.refuse = {}  # method -> status

    def __enter__(self):
        hub = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                status, reply = 401, {}
                if self.headers["Authorization"] == f"Bearer {TOKEN}":
                    status, reply = hub._route(self.command, self.path, json.loads(sent or "{}"))
                self.send_response(status)
                self.end_headers()
                self.wfile.write(json.dumps(reply).encode())

            do_GET = do_POST = do_PATCH = answer

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def comment(self, login, body):
        self.comments.append({"id": len(self.comments), "user": {"login": login}, "body": body})
        return self.comments[-1]

    def _route(self, method, address, sent):
        path, query = urlsplit(address).path, dict(parse_qsl(urlsplit(address).query))
        if method in self.refuse:
            return self.refuse[method], {"message": "Scripted refusal"}
        if len(sent.get("body", "")) > 65_536:
            return 422, {"message": "Body is too long"}
        size = min(int(query.get("per_page", 30)), 100)
        page = slice(size * (int(query.get("page", 1)) - 1), size * int(query.get("page", 1)))
        match method, path.removeprefix("/repos/team/models/"):
            case "GET", "/user":
                return (200, {"login": self.user}) if self.user else (403, {})
            case "GET", "issues/7/comments":
                return 200, self.comments[page]
            case "POST", "issues/7/comments":
                return 201, self.comment(self.user or BOT, sent["body"])
            case "PATCH", rest if found := re.fullmatch(r"issues/comments/(\d+)", rest):
                self.comments[int(found[1])]["body"] = sent["body"]
                return 200, {}
            case "GET", "actions/caches":
                listed = [
                    {"key": each["key"], "ref": each["ref"]}
                    for each in reversed(self.caches)
                    if each["ref"] == query["ref"] and each["key"].startswith(query["key"])
                ]
                return 200, {"actions_caches": listed[page]}
        return 404, {}
