// What the pages must not get wrong: on paper, at a phone's width, and across tabs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import {
  IS_FIREFOX, copyOfReference, counter, editFile, fitsItsWindow, newFolder, openPage, pathgrade, startPlay, startServer,
  withMistakes,
} from "./support.js";

const FURTHER = "docs/examples/further-search";

function reportOn(submission, ...words) {
  const file = join(newFolder(), "report.html");
  pathgrade("grade", submission, "--format", `html=${file}`, ...words);
  return pathToFileURL(file).href;
}

const mapOf = (page) => page.evaluate("playground.yaml");
const settled = (page) => page.waitForFunction(() => /Judged|Nothing to fix|What to fix/.test(
  document.querySelector("#status").textContent));

async function paintWall(page) {
  await page.locator(".panes").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press(" ");
  await settled(page);
}

const chatty = withMistakes(copyOfReference(), "stops-when-goal-is-discovered/astar", "memory-leak/bfs");
editFile(join(chatty, "astar.c"), "graph_visit(graph, node);",
  "graph_visit(graph, node); for (int n = 0; n < 12; n++) __builtin_printf(\"debug %d\\n\", n);");
writeFileSync(join(chatty, "mine.h"), "#define MINE 1\n");
writeFileSync(join(chatty, "answers.yaml"), "1: B\n");
const chattyReport = reportOn(chatty);

test("paper has the page's advice, and says which step it shows", { skip: IS_FIREFOX }, async (t) => {
  const page = await openPage(t, chattyReport);
  const file = join(newFolder(), "report.pdf");
  await page.pdf({ path: file });
  const squeezed = (text) => text.normalize("NFKC").replace(/\s/g, "");
  const printed = squeezed(execFileSync("pdftotext", ["-raw", file, "-"], { encoding: "utf8" }));

  const parts = await page.locator(".finding :is(.help, .output, details p), #player .printed").allTextContents();
  assert.ok(parts.length >= 6);
  assert.deepEqual(parts.filter((part) => !printed.includes(squeezed(part))), []);
  assert.match(parts.at(-1), /^\w+: .*, step \d+ of \d+$/);
});

test("a leak is not replayed as right, and a wrong step shows its variables", async (t) => {
  const page = await openPage(t, chattyReport);
  await page.locator("[id='bfs.memory-leak'] .button").click();
  await page.locator(".pane .badge", { hasText: "wrong" }).waitFor();
  await page.locator("[id^='astar.'] .button").first().click();
  await page.locator(".pane .variables", { hasText: /At astar\.c:\d+/ }).waitFor();
});

test("the report has the quiz and the student's headers, and fits 320 px", async (t) => {
  const page = await openPage(t, chattyReport, 320);
  assert.match(await page.locator("p.finding").last().textContent(), /9 questions with no answer.*pathgrade quiz/);
  assert.equal(await page.locator("#code summary", { hasText: "mine.h" }).count(), 1);
  assert.ok(await fitsItsWindow(page));
});

test("Romania stands beside the reference, and the counters keep their meaning", async (t) => {
  const page = await openPage(t, reportOn("reference", "--scenario", "romania"), 1920);
  await page.selectOption("#pair", { label: "bfs: romania" });
  const tops = await page.locator("#player .stage").evaluateAll((all) => all.map((one) => one.offsetTop));
  assert.deepEqual(tops, [tops[0], tops[0]]);
  assert.equal(await counter(page, "cost"), "3");
});

test("a report of whole programs fits a phone", async (t) => {
  const folder = newFolder();
  cpSync("docs/examples/programs/reference/wrong/maze-never-goes-up.c", join(folder, "maze.c"));
  const page = await openPage(t, reportOn(folder, "--course", "docs/examples/programs", "--only", "maze"), 320);
  assert.match(await page.locator(".finding").first().innerText(), /expected/);
  assert.ok(await fitsItsWindow(page));
});

test("each tab keeps its map and its history, across a reload and a restart", { skip: IS_FIREFOX }, async (t) => {
  const { address, stop } = await startServer(t, "reference", "--no-memcheck");
  const first = await openPage(t, address);
  await settled(first);
  const before = await mapOf(first);
  await paintWall(first);
  assert.ok(await first.locator(".panes").evaluate((map) => map === document.activeElement));
  await first.getByLabel("cost 5").check();
  const drawn = await mapOf(first);
  assert.notEqual(drawn, before);

  const [second] = await Promise.all([first.waitForEvent("popup"), first.evaluate((url) => {
    window.open(url, "_blank", "noopener");
  }, address)]);
  await settled(second);
  await second.selectOption("#scenario", { label: "romania" });
  await second.waitForSelector(".graph");
  assert.ok(await second.locator("#undo").isEnabled());

  await first.reload();
  await settled(first);
  assert.equal(await mapOf(first), drawn);

  await stop();
  await first.waitForURL(await startPlay(t, "reference", "--no-memcheck", "--port", new URL(address).port));
  await settled(first);
  assert.equal(await mapOf(first), drawn);
  assert.ok(await first.getByLabel("cost 5").isChecked());
  await first.click("#undo");
  assert.equal(await mapOf(first), before);
});

test("a bad file changes nothing, and a named scenario comes first", async (t) => {
  const { address, stop } = await startServer(t, "reference", "--no-memcheck");
  const page = await openPage(t, address);
  await settled(page);
  const before = await mapOf(page);
  const bad = join(newFolder(), "bad.yaml");
  writeFileSync(bad, "grid: [\n");
  await page.setInputFiles("#file", bad);
  await page.waitForSelector("#status.fault");
  assert.equal(await mapOf(page), before);

  await page.selectOption("#heuristic", "zero");
  await page.selectOption("#moves", "4");
  assert.equal(await page.inputValue("#heuristic"), "zero");
  await page.goto("about:blank");
  await stop();
  await page.goto(await startPlay(t, "reference", "--scenario", "romania", "--port", new URL(address).port));
  await page.waitForSelector(".graph");
});

test("a traversal and a search of free order claim only what was judged", async (t) => {
  const page = await openPage(t, await startPlay(t, `${FURTHER}/reference`, "--course", FURTHER, "--no-memcheck"));
  await settled(page);
  await page.selectOption("#search", "flood");
  await page.selectOption("#scenario", { label: "two-rooms" });
  await page.locator("[data-counter=cost]", { hasText: "no goal" }).first().waitFor();

  await page.selectOption("#search", "bidirectional");
  await page.getByText("no frontier is shown").waitFor();
  assert.equal(await page.locator("[data-counter=frontier]").count(), 0);
  assert.doesNotMatch(await page.locator(".pane .badge").first().textContent(), /order/);
});

test("the class page keeps its filter, and links to the comparison", { skip: IS_FIREFOX }, async (t) => {
  const [download, results] = [newFolder(), join(newFolder(), "results")];
  for (const name of ["ann", "bob"]) {
    mkdirSync(join(download, name));
    cpSync("reference/queue.c", join(download, name, "queue.c"));
  }
  pathgrade("batch", download, "--out", results);
  pathgrade("similar", results);

  const page = await openPage(t, pathToFileURL(join(results, "summary.html")).href);
  await page.fill("#find", "bob");
  await page.click("#similar");
  await page.getByText("queue.c identical").waitFor();
  await page.evaluate(() => history.back());
  await page.waitForSelector("#find");
  assert.equal(await page.locator("#filtered").textContent(), "Filtered by \"bob\": 1 of 2 students.");
});
