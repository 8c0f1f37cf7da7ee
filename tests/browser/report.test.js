import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { copyOfReference, counter, editFile, fitsItsWindow, newFolder, openPage, pathgrade } from "./support.js";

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
  assert.deepEqual(await frontier(page), ["Sibiu 140 253 393", "Timisoara 118 329 447", "Zerind 75 374 449"]);
  assert.equal(await page.locator(".graph").first().locator(".open").count(), 3);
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
  assert.equal(await page.getByLabel("Play or pause").textContent(), "Play");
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
  assert.ok((await page.locator(".graph").first().textContent()).includes("</script>"));
  assert.equal(await page.locator("img").count(), 0);
});

test("the class summary has charts, and links to each student's page", async (t) => {
  const [input, out] = [newFolder(), join(newFolder(), "out")];
  const name = "Zoë <img src=x> #1?";
  execFileSync("tests/example.sh", [join(input, name)]);
  copyOfReference(join(input, "ana"));
  pathgrade("batch", input, "--out", out);
  const page = await openPage(t, pathToFileURL(join(out, "summary.html")).href, 390);
  assert.deepEqual((await page.locator(".histogram div").allTextContents()).slice(-2), ["180%", "190%"]);
  assert.equal(await page.locator("img").count(), 0);
  assert.ok(await fitsItsWindow(page));
  await page.getByRole("link", { name }).last().click();
  await page.getByText("you mark nodes when pushing").first().waitFor();
});
