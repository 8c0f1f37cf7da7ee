"""A stand-in for one assignment of Canvas's REST API, on loopback.

Usage: stand_in.py FOLDER, where FOLDER holds a folder of files for each student. It prints the
assignment's page, and ends with its standard input. A second port plays the file store.
POST /control changes the settings, or a user's row; GET /control shows everything.
"""
import json
import pathlib
import random
import re
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

TOKEN = "7~stand-in-token"
COURSE = "/api/v1/courses/1"
BASE = COURSE + "/assignments/2/submissions"
MOST_PER_PAGE = 3
settings = {"points_possible": 50, "post_manually": False, "late_policy": False, "faults": 0,
            "grade_group_students_individually": False, "per_page": MOST_PER_PAGE, "locked": [],
            "foreign_links": False, "requests": 0, "puts": 0, "downloads": 0, "leaks": 0}
rows, files, uploads = {}, [], []
chance = random.Random(1)


def attachment(number):
    url = "" if number in settings["locked"] else f"{api_address}/files/{number}?verifier=secret"
    return {"id": number + 1, "display_name": files[number].name, "url": url,
            "size": files[number].stat().st_size}


def shown(row, includes):
    whole = {key: value for key, value in row.items()
             if key not in ("files", "user", "group", "submission_comments")}
    if row["files"]:
        whole["attachments"] = [attachment(number) for number in row["files"]]
    if "submission_history" in includes:
        whole["submission_history"] = [dict(whole)]
    return whole | {key: row[key] for key in ("user", "group", "submission_comments")
                    if key in includes}


def grade(row, form):
    if "submission[posted_grade]" in form:
        shares = row["group"]["id"] and not settings["grade_group_students_individually"]
        for other in rows.values():
            if other is row or (shares and other["group"] == row["group"] and not other["excused"]):
                score = float(form["submission[posted_grade]"][0])
                other.update(entered_score=score, score=score, excused=False)
    if "comment[text_comment]" in form:
        settings["puts"] += 1
        row["submission_comments"].append({
            "id": settings["puts"], "comment": form["comment[text_comment]"][0],
            "sizes": [uploads[int(number) - 1] for number in form.get("comment[file_ids][]", [])]})


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, status, body, **headers):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in (headers | {"Content_Length": len(body)}).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def handle_any(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        address = urlsplit(self.path)
        if address.path == "/control":
            change = json.loads(body or "{}")
            (rows[change.pop("user_id")] if "user_id" in change else settings).update(change)
            return self.reply(200, settings | {"rows": rows})
        settings["requests"] += 1
        if self.server is store:
            return self.serve_store(address.path, body)
        if self.headers.get("Authorization") != f"Bearer {TOKEN}":
            return self.reply(401, {"errors": [{"message": "Invalid access token."}]},
                              WWW_Authenticate='Bearer realm="canvas-lms"')

        fault = chance.randrange(4) if chance.random() < settings["faults"] else None
        if fault in (0, 1):
            return self.reply((403, 429)[fault], b"403 Forbidden (Rate Limit Exceeded)")
        if fault == 2:
            return self.reply(502, b"<html>Bad gateway</html>")
        answer = self.serve_api(address.path, parse_qs(address.query), body)

        # The last fault carries the request out, and then cuts the connection.
        return None if fault == 3 else self.reply(answer[0], answer[1], **answer[2])

    do_GET = do_PUT = do_POST = handle_any

    def serve_store(self, path, body):
        settings["leaks"] += TOKEN in str(self.headers)
        if path == "/upload":
            names = re.findall(rb'form-data; name="(\w+)"', body)
            if names != [b"key", b"file"]:
                return self.reply(400, {"message": "the file must come last"})
            uploads.append(len(body))
            return self.reply(201, {}, Location=f"{api_address}/api/v1/files/{len(uploads)}")
        settings["downloads"] += 1
        return self.reply(200, files[int(path[1:])].read_bytes())

    def serve_api(self, path, query, body):
        includes = query.get("include[]", [])
        number = int(re.sub(r"\D", "", path.removeprefix(BASE).removeprefix("/api/v1")) or 0)
        if path.startswith("/files/"):
            return 302, b"", {"Location": f"{store_address}/{number}"}
        if path.startswith("/api/v1/files/"):
            return 200, {"id": number}, {}
        if path == COURSE + "/late_policy" and settings["late_policy"]:
            return 200, {"late_policy": {"late_submission_deduction_enabled": True}}, {}
        if path == COURSE + "/assignments/2":
            return 200, settings, {}
        if path == BASE:
            size = min(int(query.get("per_page", [10])[0]), settings["per_page"])
            page = int(query.get("page", [1])[0])
            host = store_address if settings["foreign_links"] else api_address
            rest = "".join(f"&include%5B%5D={name}" for name in includes)
            link = f'<{host}{BASE}?page={page + 1}&per_page={size}{rest}>; rel="next"'
            part = list(rows.values())[(page - 1) * size:page * size]
            headers = {"link": link} if page * size < len(rows) else {}
            return 200, [shown(row, includes) for row in part], headers
        if path == f"{BASE}/{number}/comments/files":
            return 200, {"upload_url": store_address + "/upload", "upload_params": {"key": "k"}}, {}
        if path == f"{BASE}/{number}" and number in rows:
            if self.command == "PUT":
                is_json = body.startswith(b"{")
                grade(rows[number], {f"{outer}[{key}]": [value]
                                     for outer, inner in json.loads(body).items()
                                     for key, value in inner.items()}
                      if is_json else parse_qs(body.decode()))
            return 200, shown(rows[number], includes), {}
        return 404, {"errors": [{"message": "The specified resource does not exist."}]}, {}


for user, folder in enumerate(sorted(pathlib.Path(sys.argv[1]).iterdir()), 101):
    own = sorted(folder.iterdir())
    rows[user] = {
        "user_id": user, "user": {"name": folder.name, "login_id": f"login{user}"},
        "group": {"id": None}, "attempt": 1 if own else None, "late": False, "excused": False,
        "submitted_at": "2026-04-26T20:00:00Z" if own else None, "late_policy_status": None,
        "cached_due_date": "2026-04-26T23:59:59Z", "score": None, "entered_score": None,
        "submission_comments": [], "files": list(range(len(files), len(files) + len(own)))}
    files += own

api, store = (ThreadingHTTPServer(("127.0.0.1", 0), Handler) for _ in range(2))
api_address, store_address = (f"http://127.0.0.1:{server.server_port}" for server in (api, store))
for server in (api, store):
    threading.Thread(target=server.serve_forever, daemon=True).start()
print(f"{api_address}/courses/1/assignments/2", flush=True)
sys.stdin.read()
