import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import test from "node:test";
import {
  IS_FIREFOX, assertAccessible, copyOfReference, editFile, fitsItsWindow, newFolder, openPage, pathgrade, startPlay,
  startServer,
} from "./support.js";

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

/** Each run replaces the canvas, so it is found and measured in one step. */
const placeOfMap = (page) => page.evaluate(() => document.querySelector("canvas").getBoundingClientRect().toJSON());

async function drag(page, from, to, meanwhile = () => {}) {
  const box = await placeOfMap(page);
  const moveTo = ([x, y]) =>
    page.mouse.move(box.x + ((x + 0.5) * box.width) / WIDTH, box.y + ((y + 0.5) * box.height) / HEIGHT);
  await moveTo(from);
  await page.mouse.down();
  await meanwhile();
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

  const file = join(newFolder(), "saved.yaml");
  if (IS_FIREFOX) {
    writeFileSync(file, await mapOf(page)); // BiDi reports no download.
  } else {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
    await download.saveAs(file);
  }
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

const mapOf = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("pathgrade play")).yaml);
const wallsIn = (yaml) => yaml.split("#").length - 1;

/** Holds back each answer whose address has `part`, until the returned function is called. */
async function holdAnswers(page, part) {
  await page.evaluate((wanted) => {
    const ownFetch = fetch;
    const gate = new Promise((open) => { window.openGate = open; });
    window.fetch = (path, options) => ownFetch(path, options).then((answer) => (
      path.includes(wanted) ? gate.then(() => answer) : answer));
  }, part);
  return () => page.evaluate(() => window.openGate());
}

test("a reload keeps the map and the choices, and there is undo and clear", async (t) => {
  const page = await openBlankGrid(t, "reference");
  await page.selectOption("#search", "dijkstra");
  await drag(page, [4, 1], [4, 5]);
  await costBecomes(page, "12");
  await page.reload();
  await costBecomes(page, "12");
  assert.equal(await page.inputValue("#search"), "dijkstra");

  await page.click("#clear");
  await costBecomes(page, "6");
  await page.click("#undo");
  await costBecomes(page, "12");
  await assertAccessible(page);
});

test("a save in the middle of a stroke waits for the stroke", async (t) => {
  const submission = copyOfReference();
  const page = await openBlankGrid(t, submission);
  await drag(page, [4, 1], [4, 5], async () => {
    editFile(join(submission, "astar.c"), "free(g);", "");
    await page.waitForTimeout(1500);
  });
  await costBecomes(page, "12");
  await page.locator("#report").getByText("memory-leak").waitFor();
  assert.equal(wallsIn(await mapOf(page)), 5);
});

test("with a run pending, the map on screen is the one that is saved", async (t) => {
  const page = await openBlankGrid(t, "reference");
  await holdAnswers(page, "run");
  await page.evaluate(() => {
    URL.createObjectURL = (blob) => {
      window.saved = blob.text();
      return "#";
    };
    HTMLAnchorElement.prototype.click = () => {};
  });

  await drag(page, [4, 1], [4, 5]);
  await page.click("#save");
  assert.equal(wallsIn(await page.evaluate(() => window.saved)), 5);
});

test("a scenario that is still loading survives a change of search, and tells what it is about", async (t) => {
  const page = await openBlankGrid(t, "reference");
  const release = await holdAnswers(page, "scenario");
  await page.selectOption("#scenario", { label: "romania" });
  await page.selectOption("#search", "greedy");
  await release();
  await costBecomes(page, "450");
  assert.notEqual(await page.locator("#about").textContent(), "");
});

test("a compile error is in view, and nothing is green", async (t) => {
  const submission = copyOfReference();
  editFile(join(submission, "astar.c"), "return path;", "return path");
  const page = await openBlankGrid(t, submission);
  const status = page.locator("#status.fault", { hasText: "does not compile" });
  assert.ok((await status.boundingBox()).y < 400);
  assert.equal(await page.locator(".badge.passed").count(), 0);
});

test("two clicks on a cell undo each other, whatever the status says", async (t) => {
  const submission = copyOfReference();
  editFile(join(submission, "astar.c"), "free(g);", "");
  const page = await openBlankGrid(t, submission);
  await page.getByText("What to fix is below").waitFor();

  const box = await placeOfMap(page);
  for (const walls of [1, 0]) {
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / HEIGHT - 2);
    await page.getByText("Checking memory").waitFor();
    assert.deepEqual(await placeOfMap(page), box);
    assert.equal(wallsIn(await mapOf(page)), walls);
  }
});

test("the keyboard paints, and moves the goal", async (t) => {
  const page = await openBlankGrid(t, "reference");
  await page.getByLabel("Step", { exact: true }).focus();
  for (const key of ["Tab", "ArrowRight", "Space"]) {
    await page.keyboard.press(key);
  }
  await costBecomes(page, "8");
  for (const key of ["ArrowRight", "g"]) {
    await page.keyboard.press(key);
  }
  await costBecomes(page, "4");
});

test("a pinch paints nothing", { skip: IS_FIREFOX }, async (t) => {
  const page = await openBlankGrid(t, "reference");
  const { x, y } = await placeOfMap(page);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...across) => session.send("Input.dispatchTouchEvent",
    { type, touchPoints: across.map((offset, id) => ({ x: x + offset, y: y + 20, id })) });

  await touch("touchStart", 150);
  await touch("touchStart", 150, 250);
  await touch("touchMove", 50, 350);
  await touch("touchEnd");
  await page.getByText("Nothing to fix here").waitFor();
  assert.equal(wallsIn(await mapOf(page)), 0);
  assert.equal(await page.locator("canvas").first().evaluate((map) => getComputedStyle(map).touchAction), "pinch-zoom");
});

async function openScenario(page, yaml) {
  const file = join(newFolder(), "mine.yaml");
  writeFileSync(file, yaml);
  await page.setInputFiles("#file", file);
}

test("a path that is not the cheapest says why, and a pinned order gives one verdict", async (t) => {
  const page = await openBlankGrid(t, "reference");
  await openScenario(page, "start: S\ngoal: G\nedges: [[S, G, 5], [S, A, 1], [A, G, 1]]\nestimates: {S: 0, A: 9, G: 0}\n");
  await page.getByText("The cheapest path costs 2").first().waitFor();
  assert.equal(await page.getByText("right path and order").count(), 0);

  await page.selectOption("#search", "bfs");
  await openScenario(page, "start: S\ngoal: G\nedges: [[S, A], [S, B], [B, G]]\nexpect: {order: {bfs: [S, B, A, G]}}\n");
  await page.getByText("What to fix is below").waitFor();
  assert.equal(await page.locator(".pane .badge").first().textContent(), "✕ wrong");
});

test("the tab reconnects after a restart, and follows saves again", async (t) => {
  const submission = copyOfReference();
  const first = await startServer(t, submission);
  const page = await openPage(t, first.address);
  await page.waitForSelector("canvas");
  await page.selectOption("#scenario", { label: "romania" });
  await costBecomes(page, "418");

  await first.stop();
  await page.getByText("pathgrade play has stopped").waitFor();
  await startServer(t, submission, "--port", new URL(first.address).port, "--scenario", "tree");
  await page.getByText("Nothing to fix here").waitFor();
  assert.equal(await page.locator("#scenario option:checked").textContent(), "romania");
  assert.equal(await page.locator("#scenario option").first().textContent(), "tree");

  editFile(join(submission, "astar.c"), "free(g);", "");
  await page.locator("#report").getByText("memory-leak").waitFor();
});

test("files that cannot be read are not passed off as the earlier ones", async (t) => {
  const submission = copyOfReference();
  const away = join(newFolder(), "away");
  const page = await openBlankGrid(t, submission);
  await page.getByText("Nothing to fix here").waitFor();

  renameSync(submission, away);
  await page.getByText("No such file or directory").waitFor();
  assert.equal(await page.getByText("Nothing to fix here").count(), 0);

  renameSync(away, submission);
  await page.getByText("Nothing to fix here").waitFor();
});

test("every request needs the token of this very run", async (t) => {
  const first = await startServer(t, "reference");
  const { origin, port } = new URL(first.address);
  assert.equal((await ask(`${first.address}revision`)).status, 200);
  assert.equal((await ask(`${origin}/revision`)).status, 403);
  assert.equal((await ask(`${origin}/${"0".repeat(32)}/revision`)).status, 403);

  await first.stop();
  await startServer(t, "reference", "--port", port);
  assert.equal((await ask(`${first.address}revision`, { connection: "close" })).status, 403);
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
