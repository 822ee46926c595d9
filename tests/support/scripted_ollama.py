"""An HTTP server on loopback that answers as Ollama does, well or badly as a test scripts it."""

import json
import math
import re
import threading
import time
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from amem_desktop.text.words import content_words, stems

MODEL = "scripted:latest"


@dataclass
class Reply:
    content: object = None  # text, an object to send as JSON, or None for a sound reply
    done_reason: str | None = "stop"  # None ends the stream without its final chunk
    status: int = 200
    error: str = ""  # with status 200, an error line in mid-stream
    headers: dict[str, str] = field(default_factory=dict)
    body: str | None = None  # sent as it is, in place of the protocol's reply
    thought: str = ""
    held: bool = False  # says nothing until released
    reached: threading.Event = field(default_factory=threading.Event)
    release: threading.Event = field(default_factory=threading.Event)


@dataclass
class Pull:
    """A download that gets half way, and then ends as told."""

    size: int = 2_500_000_000
    error: str = ""
    broken: bool = False  # the stream ends without a word
    held: bool = False  # stays at half way until released
    release: threading.Event = field(default_factory=threading.Event)


def action(tool, text="", entries=(), section=""):
    """A step of the workspace's loop: the reply to both of its calls."""
    return Reply({"tool": tool, "entries": list(entries), "text": text, "section": section})


def schema_of(request):
    """The schema that was sent, or else the one that the instructions spell out."""
    instructions = request["messages"][0]["content"]
    return request.get("format") or json.loads(
        instructions.partition("JSON Schema: ")[2] or '{"properties": {}}'
    )


def purpose_of(request):
    if request.get("logprobs"):
        return "judge"
    if request["messages"][0].get("images"):
        return "describe"
    fields = schema_of(request)["properties"]
    if "action" in fields:
        return "act"
    if request["messages"][0]["content"].startswith("You advise"):
        return "advise"
    if "text" in fields:
        return "arguments"
    if request["messages"][0]["content"].startswith("Restate"):
        return "facts"
    by_field = {"keywords": "construct", "note": "evolve", "ready": "probe", "tool": "workspace"}
    by_field |= {
        "strategy": "strategy",
        "rule": "rule",
        "question": "probe question",
        "answer": "answer",
        "items": "items",
        "summary": "summary",
        "is_update": "replace",
    }
    return next((purpose for name, purpose in by_field.items() if name in fields), "link")


def question_of(request):
    return request["messages"][-1]["content"]


def sound_reply(request):
    """What a careful model would say, made from the words of the question."""
    question, purpose = question_of(request), purpose_of(request)
    if purpose == "construct":
        said = re.match(r'(\w+).*?: "(.*)"', question) or re.match(r"(\w+)\W+(.*)", question)
        speaker, text = said.groups()
        keywords = [word.text for word in content_words(text)][:3]
        about = {"title": " ".join(keywords), "context": f"{speaker} says: {text[:150]}"}
        return {"keywords": keywords, **about, "tags": ["life"]}
    if purpose == "facts":
        lines = re.findall(r'^(\d+)\. (?:\w+ ".*?" )?(.+?): (.*)', question, re.MULTILINE)
        return {number: _third_person(text, name) for number, name, text in lines}
    if purpose == "replace":
        return {"is_update": True}
    if purpose in ("answer", "items"):  # the last two words of lines that have the question's
        asked = stems(question.rpartition("Question: ")[2])
        lines = question.split("\n\n")[1].splitlines()
        ends = {" ".join(each.rstrip(".").split()[-2:]): len(stems(each) & asked) for each in lines}
        if purpose == "items":
            return {"items": [end for end, shared in ends.items() if shared > 1][:6]}
        return {"answer": max(ends, key=ends.get)}
    if purpose == "summary":  # its first line as a sentence
        return {"summary": question.splitlines()[0].replace(": ", " said: ", 1)}
    if purpose in ("workspace", "arguments"):  # notes down the message as it is
        if message := re.search(r"^Message: \w+: (.*)", question, re.MULTILINE):
            return {"tool": "add", "text": message[1], "section": "Life"}
        return {"tool": "finish"}
    if purpose == "act":  # what the strategy names, or else the first that is possible
        possible = request["format"]["properties"]["action"].get("enum", ["wait"])
        told = question.partition("Strategy: ")[2]
        return {"action": next((each for each in possible if each in told), possible[0])}
    if purpose == "advise":  # the first action of the nearest experience
        return {"strategy": "Do " + re.search(r"it did: ([^,\n]*)", question)[1]}
    if purpose == "probe question":
        *rest, last = question.partition(": ")[2].rstrip(".").split()
        return {"question": " ".join(rest), "answer": last}
    if purpose == "rule":
        return {"rule": f"Always {question.rpartition(': ')[2]}", "overrides": 0}
    if purpose == "judge":
        asked, message = (stems(line.partition(": ")[2]) for line in question.split("\n"))
        yes = 0.01 + 0.9 * len(asked & message) / len(asked)
        return {"Yes": yes / 2, " yes": yes / 2, "No": 0.95 - yes}
    lines = [line.split(" ", 1)[1] for line in question.split("\n")]
    if purpose == "evolve":
        return {"note": f"{lines[0][:160]} Later: {lines[1][:160]}"}
    if purpose == "probe":
        return {"ready": True}
    new, *old = ({w.stem: w.text for w in content_words(line.split(": ")[-1])} for line in lines)
    shared = (" ".join([word for stem, word in new.items() if stem in each][:3]) for each in old)
    return {
        str(number): {"both_about": words, "relation": "updates" if words else "unrelated"}
        for number, words in enumerate(shared, 1)
    }


def _third_person(text, name):
    text = re.sub(r"^My\b", f"{name}'s", re.sub(r"^I\b", name, text))
    return text.replace(" my ", " their ") if text.startswith(name) else f"{name} says: {text}"


class ScriptedOllama:
    def __init__(self):
        self.models = [{"name": MODEL, "size": 1}]
        self.requests = []
        self.pulled = []
        self.key = None  # that /v1 demands
        self.latency = 0
        self.authorizations = []
        self.headers = []  # of every request, for the list of models too
        self.unknown_fields = {}  # that /v1 rejects, each with its error
        self._scripts = defaultdict(deque)
        self._held = []
        self._port = 0
        self.start()

    @property
    def host(self):
        return f"http://127.0.0.1:{self._port}"

    def script(self, purpose, *replies):
        """The next replies to prompts of this purpose, "pull" or "list"; later ones are sound."""
        self._scripts[purpose].extend(replies)
        self._held += replies

    def asked(self, purpose):
        return [request for request in self.requests if purpose_of(request) == purpose]

    def next_reply(self, request):
        self.requests.append(request)
        if purpose_of(request) == "arguments":
            return Reply(self._last_action.content)
        scripted = self._scripts[purpose_of(request)]
        reply = scripted.popleft() if scripted else Reply()
        if purpose_of(request) == "workspace":
            self._last_action = reply
        return reply

    def next_listing(self):
        return self._scripts["list"].popleft() if self._scripts["list"] else None

    def next_pull(self, name):
        self.pulled.append(name)
        return self._scripts["pull"].popleft() if self._scripts["pull"] else Pull()

    def start(self):
        self._server = _Server(("127.0.0.1", self._port), _Handler)
        self._server.owner = self
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
        for reply in self._held:
            reply.release.set()


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        owner = self.server.owner
        owner.headers.append(self.headers)
        models = owner.models
        if reply := owner.next_listing():
            self._send_instead(reply)
        elif self.path != "/v1/models":
            self._send(200, [{"models": models}])
        elif self._is_allowed():
            self._send(200, [{"data": [{"id": each["name"]} for each in models]}])

    def _is_allowed(self):
        key = self.server.owner.key
        if is_refused := key and self.headers["Authorization"] != f"Bearer {key}":
            self._send(401, [{"error": {"message": "No."}}])
        return not is_refused

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.owner.authorizations.append(self.headers["Authorization"])
        self.server.owner.headers.append(self.headers)
        if self.path == "/api/pull":
            self._pull(request["model"])
            return
        speaks_openai = self.path == "/v1/chat/completions"
        if speaks_openai and not self._is_allowed():
            return
        if unknown := [
            why for name, why in self.server.owner.unknown_fields.items() if name in request
        ]:
            self._send(400, [{"error": {"message": unknown[0]}}])
            return
        if "response_format" in request:
            request["format"] = request["response_format"]["json_schema"]["schema"]
        time.sleep(self.server.owner.latency)
        reply = self.server.owner.next_reply(request)
        reply.reached.set()
        if reply.held:
            reply.release.wait(60)
        if reply.status != 200 or reply.body is not None:
            self._send_instead(reply)
            return
        content = sound_reply(request) if reply.content is None else reply.content
        if purpose_of(request) == "judge":  # the content is each token's chance
            tokens = [{"token": word, "logprob": math.log(p)} for word, p in content.items()]
            logprobs = [each | {"top_logprobs": tokens} for each in tokens[:1]]
            chunk = _chunk("Yes", done=True, done_reason="length", logprobs=logprobs)
            openai = {"choices": [{"logprobs": {"content": logprobs}}]}
            self._send(200, [openai if speaks_openai else chunk])
            return
        text = content if isinstance(content, str) else json.dumps(content)
        if speaks_openai:
            self._stream_events(text, reply)
            return
        lines = [_chunk(text[:10], done=False), _chunk(text[10:], done=False)]
        lines[0]["message"]["thinking"] = reply.thought
        if reply.error:
            lines.append({"error": reply.error})
        elif reply.done_reason:
            counts = {"prompt_eval_count": 100, "eval_count": 10}
            lines.append(_chunk("", done=True, done_reason=reply.done_reason, **counts))
        self._send(200, lines)

    def _send_instead(self, reply):
        body = json.dumps({"error": reply.error}) if reply.body is None else reply.body
        self._send(reply.status, [], reply.headers)
        with suppress(OSError):
            self.wfile.write(body.encode())

    def _stream_events(self, text, reply):
        usage = {"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}
        events = [
            {"choices": [{"delta": {"content": text[:10], "reasoning_content": reply.thought}}]},
            {"choices": [{"delta": {"content": text[10:]}, "finish_reason": reply.done_reason}]},
            {"error": {"message": reply.error}} if reply.error else usage,
        ]
        self._send(200, [])
        with suppress(OSError):
            for data in (*map(json.dumps, events), "[DONE]"):
                self.wfile.write(f"data: {data}\n\n".encode())

    def _pull(self, name):
        owner = self.server.owner
        pull = owner.next_pull(name)
        layer = {"status": "pulling 3e4cb1417446", "digest": "sha256:3e4cb14", "total": pull.size}
        half = layer | {"completed": pull.size // 2}
        self._send(200, [{"status": "pulling manifest"}, layer, half])
        if pull.held:
            pull.release.wait(60)
        if pull.error:
            self._write([{"error": pull.error}])
        elif not pull.broken:
            owner.models.append(
                {"name": name if ":" in name else f"{name}:latest", "size": pull.size}
            )
            ending = ("verifying sha256 digest", "writing manifest", "success")
            self._write([layer | {"completed": pull.size}, *({"status": each} for each in ending)])

    def _send(self, status, lines, headers=None):
        with suppress(OSError):  # the client may have given up
            self.send_response(status)
            for name, value in (headers or {}).items():
                self.send_header(name, value)
            self.end_headers()
        self._write(lines)

    def _write(self, lines):
        with suppress(OSError):
            self.wfile.write("".join(f"{json.dumps(line)}\n" for line in lines).encode())

    def log_message(self, *_):
        pass


def _chunk(text, **fields):
    return {"model": MODEL, "message": {"role": "assistant", "content": text}, **fields}
