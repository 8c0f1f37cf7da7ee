// Keeps the stand-in for Canvas honest: a client that others wrote must work with it too.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import test from "node:test";
import { CanvasApi } from "@kth/canvas-api";

test("another client lists and grades through the stand-in", async (t) => {
  const server = spawn("python3", ["tests/canvas/stand_in.py", "tests/corpus/correct"], { stdio: ["pipe", "pipe", "inherit"] });
  t.after(() => server.stdin.end());
  const [page] = await once(server.stdout, "data");
  const canvas = new CanvasApi(`${new URL(`${page}`).origin}/api/v1`, "7~stand-in-token");
  const submissions = "courses/1/assignments/2/submissions";

  const rows = await canvas.listItems(submissions, { include: ["user"] }).toArray();
  assert.ok(rows.length > 3 && rows.every(({ user, user_id: id }, index) => user.name && id === 101 + index));
  await canvas.request(`${submissions}/102`, "PUT", { submission: { posted_grade: 7 } });
  assert.equal((await canvas.get(`${submissions}/102`)).json.entered_score, 7);
});
