import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import {
  assertAccessible, copyOfReference, counter, editFile, fitsItsWindow, newFolder, openPage, pathgrade, withMistakes,
} from "./support.js";

function reportOn(submission, ...words) {
  const file = join(newFolder(), "report.html");
  pathgrade("grade", submission, "--format", `html=${file}`, ...words);
  return pathToFileURL(file);
}

const example = newFolder();
execFileSync("tests/example.sh", [example]);
const exampleReport = reportOn(example);

const phase = (page) => page.locator(".pseudocode [aria-current=true]").first().getAttribute("data-phase");
const frontier = async (page) => (await page.locator(".frontier tbody").first().innerText())
  .split("\n").map((row) => row.trim().split(/\s+/).join(" ")).filter(Boolean);

test("a replay steps both ways, by button and by key", async (t) => {
  const page = await openPage(t, exampleReport.href);
  await page.selectOption("#pair", { label: "greedy: romania" });
  assert.equal(await counter(page, "cost"), "450");
  await page.getByLabel("To the start").click();
  assert.deepEqual([await phase(page), await frontier(page)], ["begin", ["Arad 0 366 366"]]);
  await page.getByLabel("Step forward").click();
  assert.deepEqual([await phase(page), await counter(page, "visited")], ["take", "1"]);
  await page.keyboard.press("ArrowRight");
  assert.equal(await phase(page), "offer");
  assert.deepEqual(await frontier(page), ["Sibiu 140 253 253", "Timisoara 118 329 329", "Zerind 75 374 374"]);
  assert.equal(await page.locator("#player .graph").first().locator(".open").count(), 3);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await counter(page, "frontier"), "1");
  await page.getByLabel("Step", { exact: true }).fill("6");
  assert.equal(await counter(page, "visited"), "3");
});

test("a replay plays to its end", async (t) => {
  const page = await openPage(t, exampleReport.href);
  await page.selectOption("#pair", { label: "greedy: romania" });
  await page.getByLabel("Speed").selectOption("4×");
  await page.getByLabel("Play or pause").click();
  assert.notEqual(await phase(page), "end");
  await page.waitForSelector(".pseudocode [data-phase=end][aria-current=true]");
  await page.getByLabel("Play or pause").getByText("Play").waitFor();
});

test("one click goes from a finding to its first illegal step", async (t) => {
  const page = await openPage(t, exampleReport.href);
  await page.locator("article", { hasText: "dfs-marks-on-push" }).getByText("Watch it go wrong").click();
  assert.match(await page.locator(".frontier .wrong").textContent(), /taken wrongly/);
  const [, step] = /^step (\d+) visits/.exec(await page.locator(".pane .fault").first().textContent());
  assert.equal(await counter(page, "visited"), step);
  assert.equal(await page.locator(".pane").last().locator(".wrong").count(), 0);
});

test("the report is small, and every replay fits a phone", async (t) => {
  assert.ok(statSync(exampleReport).size < 1e6);
  const page = await openPage(t, exampleReport.href, 390);
  assert.match(await page.locator(".score").textContent(), /^\d+\/100/);
  const count = await page.locator("#pair option").count();
  assert.ok(count > 40);
  for (let index = 0; index < count; index++) {
    await page.selectOption("#pair", { index });
    assert.ok(await fitsItsWindow(page), `replay ${index}`);
  }
});

const MARKUP = "</script><img src=x onerror=alert(1)><!--";

test("markup in a name or in program output stays text", async (t) => {
  const submission = copyOfReference(join(newFolder(), "<img src=x onerror=alert(2)>"));
  editFile(join(submission, "bfs.c"), "graph_visit(graph, node);", `__builtin_puts("${MARKUP}");`);
  const scenario = join(newFolder(), "<img src=x>.yaml");
  writeFileSync(scenario, `about: "${MARKUP}"\nstart: <img src=x>\ngoal: </script>\n` +
    'edges: [["<img src=x>", B], [B, "</script>"]]\n');
  const page = await openPage(t, reportOn(submission, "--only", "bfs", "--scenario", scenario).href);
  await page.selectOption("#pair", { label: "✕ bfs: <img src=x>" });
  assert.match(await page.locator("header").textContent(), /<img src=x onerror=alert\(2\)>/);
  for (const place of ["article .output", ".pane .output", "#about"]) {
    assert.ok((await page.locator(place).first().textContent()).includes(MARKUP), place);
  }
  assert.ok((await page.locator("#player .graph").first().textContent()).includes("</script>"));
  assert.equal(await page.locator("img").count(), 0);
});

const flat = (text) => text.replace(/\s+/g, " ").trim();

test("the page and the terminal give the same findings", async (t) => {
  const page = await openPage(t, exampleReport.href);
  const told = pathgrade("grade", example).stdout.split(/^(?=FAIL|Quiz|note {2}|warn {2}| {2}queue {3})/m)
    .filter((part) => part.startsWith("FAIL"));
  const shown = (await page.locator("article").allTextContents()).map(flat);
  assert.ok(told.length >= 3);
  assert.equal(shown.length, told.length);

  told.forEach((finding, index) => {
    const parts = [/^FAIL +(.*?) +\[/, /^ {2}(in .*)/m, /^ {2}((?:allocated )?at \S+)/m, /help: ([^]*)/]
      .map((pattern) => pattern.exec(finding)?.[1] ?? "");
    const notes = [...finding.matchAll(/^ {2}note: (.*(?:\n {8}.*)*)/gm)].map((match) => match[1]);
    for (const part of [...parts, ...notes]) {
      assert.ok(shown[index].includes(flat(part)), `${part}\nis not in\n${shown[index]}`);
    }
  });
});

test("a finding is a picture, with its source, a key, a lesson and a link from its score", async (t) => {
  const page = await openPage(t, exampleReport.href);
  await page.locator("table").first().getByRole("link", { name: "you mark nodes when pushing" }).click();
  const finding = page.locator("article:target");
  assert.equal(await finding.locator("figure .wrong").count(), 1);
  assert.match(await finding.locator(".source mark").textContent(), /graph_visit/);
  assert.equal(await finding.locator(".source > *").count(), 7);
  assert.match(await finding.textContent(), /in your code, A is node 0, B is 1/);

  await finding.getByText("More on").click();
  const lesson = await finding.locator("details p").boundingBox();
  assert.ok(lesson.width < 1280 && lesson.height > 30);
  assert.match(await page.locator("#code a[href*='dfs-marks-on-push']").evaluate(
    (link) => link.previousElementSibling.textContent), /graph_visit/);
  await assertAccessible(page);
});

test("untouched stubs are told how to begin, and see each question's options", async (t) => {
  const page = await openPage(t, reportOn("exercises").href);
  await page.getByText("Next: write queue.c").waitFor();
  assert.equal(await page.locator("p.finding").count(), 12);
  assert.equal(await page.locator(".question").first().locator("li").count(), 4);
});

test("the pseudocode stops at the goal, and follows both runs", async (t) => {
  const page = await openPage(t, exampleReport.href);
  await page.selectOption("#pair", { label: "greedy: romania" });
  await page.getByLabel("Step back").click();
  assert.equal(await phase(page), "end");

  await page.locator("article", { hasText: "stops-when-goal" }).getByText("Watch it go wrong").click();
  await page.locator("#player .due").first().waitFor({ state: "attached" });
  const lit = await page.locator(".pseudocode [aria-current=true]").evaluateAll(
    (lines) => lines.map((line) => `${line.dataset.phase} ${line.dataset.who}`));
  assert.deepEqual([...new Set(lit)], ["take The reference", "end Your code"]);
});

test("a replay tells the truth about code that crashes, loops, or does not run", async (t) => {
  const submission = withMistakes(copyOfReference(), "bad-argument/bfs", "neighbours-never-queued/astar",
    "no-visited-set/dfs_recursive");
  editFile(join(submission, "greedy.c"), "return path;", "return path");
  const page = await openPage(t, reportOn(submission, "--no-memcheck").href);
  const watch = (id) => page.locator("article", { hasText: id }).getByText("Watch it go wrong").first().click();

  await watch("bad-argument");
  await page.getByLabel("To the end").click();
  assert.equal(await page.locator("[data-phase=end]").getAttribute("data-who"), "The reference");
  await watch("neighbours-never-queued");
  await page.getByText("The frontier is inferred").waitFor();
  await watch("no-visited-set");
  await page.getByText("The replay is cut after").waitFor();

  await page.selectOption("#pair", { label: "greedy: romania" });
  await page.getByText("Your code did not run").waitFor();
  assert.equal(await page.locator("#player .badge.passed").count(), 0);
  assert.match(await page.locator(".legend").textContent(), /being visited.*terrain.*illegal visit/);
});

test("a phone shows the points by criterion, and both runs at once", async (t) => {
  const page = await openPage(t, exampleReport.href, 390);
  assert.ok(await page.getByText(/completeness \d\/4/).first().isVisible());

  for (const label of ["greedy: romania", "greedy: diagonal-terrain"]) {
    await page.selectOption("#pair", { label });
    const [own, reference] = await Promise.all([0, 1].map((n) => page.locator("#player .stage").nth(n).boundingBox()));
    assert.ok(reference.y - (own.y + own.height) < 60 && reference.y + reference.height - own.y < 650, label);
  }
});

test("Space pages down past the player, and Back keeps the list and the panes together", async (t) => {
  const page = await openPage(t, exampleReport.href);
  await page.locator("#player").scrollIntoViewIfNeeded();
  const before = await page.evaluate(() => scrollY);
  await page.keyboard.press("Space");
  await page.waitForFunction((from) => scrollY > from, before);

  const state = async () => [await page.locator("#pair").inputValue(), await page.locator("#player .panes").textContent()];
  await page.getByText("Watch it go wrong").first().click();
  await page.waitForFunction(() => document.activeElement.id === "player");
  const first = await state();
  await page.getByText("Watch it go wrong").last().click();
  await page.waitForFunction((value) => document.querySelector("#pair").value !== value, first[0]);
  await page.evaluate(() => history.back());
  await page.waitForFunction((value) => document.querySelector("#pair").value === value, first[0]);
  assert.deepEqual(await state(), first);
});

test("costs do not hide each other, and labels can be read", async (t) => {
  const names = ["huge-costs", "close-costs", "fractional-costs", "romania"];
  const page = await openPage(t, reportOn("reference", "--only=astar", ...names.map((name) => `--scenario=${name}`)).href, 1920);

  for (const name of names) {
    await page.selectOption("#pair", { label: `astar: ${name}` });
    const { boxes, scale } = await page.locator("#player .graph").first().evaluate((graph) => ({
      boxes: [...graph.querySelectorAll("rect")].map((box) => box.getBoundingClientRect().toJSON()),
      scale: graph.getBoundingClientRect().width / graph.viewBox.baseVal.width,
    }));
    const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assert.ok(boxes.length > 2 && !boxes.some((a) => boxes.some((b) => overlap(a, b))), name);
    assert.ok(12 * scale > 9, `${name}: ${scale}`);
  }
});
