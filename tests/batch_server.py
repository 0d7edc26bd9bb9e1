"""A stand-in for OpenAI's files and batches API, over the scripted server."""

import json
import threading

from aiohttp import web

from tests.server import Call, ModelServer, Reply, respond


class BatchServer(ModelServer):
    """`calls` are the direct ones, and `batched` those that came in a batch."""

    def __init__(self, **scripts):
        super().__init__(**scripts)
        self.batched, self.files, self.batches, self.keys = [], {}, {}, set()
        self.outcome = lambda call: None  # a `Reply` in place of the script's, or "lost"
        self.ending = lambda batch: "completed"  # or any other status
        self.created = lambda batch: web.json_response(batch)
        self.downloads = 0
        self.polled = threading.Event()

    def routes(self):
        routes = super().routes()
        for root in ("/v1", "/v1/openai"):  # the second is Azure's
            routes += [
                web.post(f"{root}/files", self._upload),
                web.get(f"{root}/files/{{id}}/content", self._download),
                web.post(f"{root}/batches", self._create),
                web.get(f"{root}/batches", self._list),
                web.get(f"{root}/batches/{{id}}", self._look),
            ]
        return [*routes, web.post("/v1/openai/deployments/{name}/chat/completions", self._handle)]

    def _store(self, content):
        id = f"file-{len(self.files)}"
        self.files[id] = content
        return id

    async def _upload(self, request):
        self.keys.add(request.headers.get("Authorization"))
        form = await request.post()
        assert form["purpose"] == "batch"
        id = self._store(form["file"].file.read())
        facts = {"bytes": len(self.files[id]), "created_at": 1, "filename": form["file"].filename}
        return web.json_response(
            {"id": id, "object": "file", "purpose": "batch", "status": "processed", **facts}
        )

    async def _download(self, request):
        self.downloads += 1
        return web.Response(body=self.files[request.match_info["id"]])

    async def _create(self, request):
        id = f"batch_{len(self.batches)}"
        head = {"id": id, "object": "batch", "created_at": 1, "status": "validating"}
        self.batches[id] = {**await request.json(), **head}
        return self.created(self.batches[id])

    async def _list(self, request):
        ids, after = list(self.batches)[::-1], request.query.get("after")
        ids = ids[ids.index(after) + 1 :] if after else ids
        page = [self.batches[id] for id in ids[: int(request.query.get("limit", 20))]]
        return web.json_response({"object": "list", "data": page, "has_more": len(ids) > len(page)})

    async def _look(self, request):
        self.polled.set()
        batch = self.batches.get(request.match_info["id"])
        if batch is None:
            return web.json_response({"error": {"message": "No batch found"}}, status=404)
        if batch["status"] in ("validating", "in_progress"):
            batch["status"] = self.ending(batch)
            if batch["status"] == "failed":
                batch["errors"] = {"data": [{"message": "Enqueued token limit reached"}]}
            elif batch["status"] != "in_progress":
                self._work(batch)
        return web.json_response(batch)

    def _work(self, batch):
        lines = list(map(json.loads, self.files[batch["input_file_id"]].splitlines()))
        assert len({line["custom_id"] for line in lines}) == len(lines)
        assert len({line["body"]["model"] for line in lines}) == 1
        results = {"output_file_id": [], "error_file_id": []}
        for line in reversed(lines):  # no order is promised
            call = Call(line["body"], {})
            self.batched.append(call)
            reply = self.outcome(call) or self.scripts[call.model](call)
            result = {"custom_id": line["custom_id"], "response": None, "error": None}
            if reply == "lost":
                results["error_file_id"].append({**result, "error": {"code": "batch_expired"}})
                continue
            sent = respond(call, reply if isinstance(reply, Reply) else Reply(reply))
            result["response"] = {"status_code": sent.status, "body": json.loads(sent.body)}
            results["output_file_id" if sent.status == 200 else "error_file_id"].append(result)
        for name, rows in results.items():
            if rows:
                batch[name] = self._store("\n".join(map(json.dumps, rows)).encode())
        done, failed = map(len, results.values())
        batch["request_counts"] = {"total": len(lines), "completed": done, "failed": failed}
