import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import test from "node:test";
import { copyOfReference, editFile, fitsItsWindow, newFolder, openPage, pathgrade, startPlay } from "./support.js";

const [WIDTH, HEIGHT] = [9, 6];

const costBecomes = (page, cost) =>
  page.locator(".pane").first().locator("[data-counter=cost]").getByText(cost, { exact: true }).waitFor();

/** S is at (1,3), and G at (7,3). */
async function openBlankGrid(t, submission) {
  const page = await openPage(t, await startPlay(t, submission));
  await page.waitForSelector("canvas");
  await page.selectOption("#scenario", { label: `blank, ${WIDTH} by ${HEIGHT}` });
  await costBecomes(page, "6");
  return page;
}

async function drag(page, from, to) {
  const box = await page.locator("canvas").first().boundingBox();
  const moveTo = ([x, y]) =>
    page.mouse.move(box.x + ((x + 0.5) * box.width) / WIDTH, box.y + ((y + 0.5) * box.height) / HEIGHT);
  await moveTo(from);
  await page.mouse.down();
  await moveTo(to);
  await page.mouse.up();
}

test("drawing changes the path, and the drawing can be saved", async (t) => {
  const page = await openBlankGrid(t, "reference");
  await drag(page, [4, 1], [4, 5]);
  await costBecomes(page, "12");
  await page.getByLabel("cost 9").check();
  await drag(page, [4, 0], [4, 0]);
  await costBecomes(page, "20");
  await drag(page, [7, 3], [5, 0]);
  await costBecomes(page, "15");
  await page.selectOption("#moves", "8");
  await costBecomes(page, "13.83");

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const file = join(newFolder(), "saved.yaml");
  await download.saveAs(file);
  const { least_cost: cost } = JSON.parse(pathgrade("compare", file, "--format", "json").stdout);
  assert.equal(cost.toFixed(2), "13.83", readFileSync(file, "utf8"));

  await page.setInputFiles("#file", "scenarios/romania.yaml");
  await costBecomes(page, "418");
  await page.setViewportSize({ width: 390, height: 800 });
  assert.ok(await fitsItsWindow(page));
});

test("saving a source file runs it again, memcheck included", async (t) => {
  const submission = copyOfReference();
  const page = await openBlankGrid(t, submission);
  await page.getByText("Nothing to fix here").waitFor();
  editFile(join(submission, "astar.c"), "free(g);", "");
  await page.locator("#report").getByText("memory-leak").waitFor();
  editFile(join(submission, "astar.c"), "pqueue_free(frontier);", "<img src=x>");
  await page.getByText("Your astar.c did not run").waitFor();
  assert.match(await page.locator("#report").textContent(), /<img src=x>/);
  assert.equal(await page.locator("img").count(), 0);
});

async function ask(address, headers = {}, body = undefined) {
  const [response] = await once(request(address, { headers, method: body ? "POST" : "GET" }).end(body), "response");
  return { status: response.statusCode, text: (await response.toArray()).join("") };
}

test("the server answers its own page alone", async (t) => {
  const address = await startPlay(t, "reference");
  const run = `${address}run?search=bfs&who=own`;
  const grid = "grid: |\n  S.G\n";
  assert.equal(new URL(address).hostname, "127.0.0.1");
  assert.equal((await ask(run, { Origin: new URL(address).origin }, grid)).status, 200);
  for (const headers of [{ Host: "example.test" }, { Host: "localhost.example.test" }, { Origin: "null" },
    { Origin: "http://127.0.0.1:1" }, { "Sec-Fetch-Site": "cross-site" }]) {
    assert.equal((await ask(run, headers, grid)).status, 403, JSON.stringify(headers));
    assert.equal((await ask(address, headers)).status, 403, JSON.stringify(headers));
  }
});

test("the server refuses bad requests, and goes on", async (t) => {
  const address = await startPlay(t, "reference");
  const run = `${address}run?search=bfs&who=own`;
  const map = "map: tests/data/pond.map\nstart: [0, 0]\ngoal: [1, 0]\n";
  assert.match((await ask(run, {}, map)).text, /to load a map, start with/);
  assert.match((await ask(run, {}, "grid: |\n  S..\n  .G\n")).text, /:3: /);
  assert.equal((await ask(run, {}, "#".repeat(9 << 20))).status, 413);
  assert.equal((await ask(`${address}run?search=queue`, {}, "grid: SG")).status, 400);
  assert.equal((await ask(`${address}scenario?number=-1`)).status, 404);
  assert.match((await ask(`${address}scenario?number=0`)).text, /^grid: /m);
});
