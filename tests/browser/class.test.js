import assert from "node:assert/strict";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import {
  IS_FIREFOX, assertAccessible, copyOfReference, editFile, fitsItsWindow, newFolder, openPage, pathgrade, withMistakes,
} from "./support.js";

const LONG = `<img src=x> ${"Wolfeschlegelstein".repeat(9)}`;
const NAMES = ["Zimmer, Zoe", "Émile, Éva", "Eve, Fay", "עברי, דן", LONG];

const [input, out] = [newFolder(), join(newFolder(), "out")];
const folders = NAMES.map((_, index) => join(input, `s${index}`));
const sheet = join(newFolder(), "export.csv");
const batch = () => pathgrade("batch", input, "--out", out, "--gradebook", sheet);
const address = (name) => pathToFileURL(join(out, name)).href;

writeFileSync(sheet, `Student,ID,SIS Login ID,Work (1)\n${NAMES.map((name, i) => `"${name}",${i + 1},s${i},\n`).join("")}`);
for (const folder of folders) {
  mkdirSync(folder);
  cpSync("reference/bfs.c", join(folder, "bfs.c"));
}
editFile(join(folders[0], "bfs.c"), "return path;", "return path");
editFile(join(folders[1], "bfs.c"), "Path path = NO_PATH;", 'Path path = NO_PATH; __builtin_puts("by s1");');
editFile(join(folders[1], "bfs.c"), "found[start] = true;", "");
writeFileSync(join(folders[2], "bfs.c"), "");
batch();
withMistakes(copyOfReference(folders[2]), "stack-for-queue/bfs", "queue-pops-newest/queue");
writeFileSync(join(out, "overrides.yaml"), "s3: {days_late: 1, comment: A long note that a phone must show}\n");
batch();

const listed = (page) => page.locator("#students tr:visible th").allTextContents();

test("students are sorted, searched and filtered under their real names", async (t) => {
  const page = await openPage(t, address("summary.html"));
  assert.deepEqual(await listed(page), [LONG, NAMES[1], NAMES[2], NAMES[0], NAMES[3]]);
  assert.equal(await page.locator("img").count(), 0);

  for (const [shown, names] of [["not-compiling", [0]], ["late", [3]], ["moved", [2]], ["start-not-marked", [1]]]) {
    await page.selectOption("#show", shown);
    assert.deepEqual(await listed(page), names.map((index) => NAMES[index]));
  }
  await page.selectOption("#show", "");
  await page.selectOption("#sort", "high");
  assert.equal((await listed(page))[0], NAMES[2]);
  await page.fill("#find", "emile");
  assert.deepEqual(await listed(page), [NAMES[1]]);

  await page.locator("#students tr:visible").getByRole("link", { name: "code" }).click();
  await page.locator("#code").getByText("the start is never marked").waitFor();
});

test("what moved, and what does not compile, stands out", async (t) => {
  const page = await openPage(t, address("summary.html"));
  const badges = (name) => page.locator("#students tr", { hasText: name }).locator(".badge:visible").allTextContents();
  assert.deepEqual(await badges(NAMES[0]), ["1 not compiled"]);
  assert.deepEqual(await badges(NAMES[2]), ["graded", "was 0"]);
  assert.match((await page.locator("#mistakes tr").allTextContents()).at(-1), /compile|does not define/);
  assert.match(await page.locator("main").textContent(), /share of the maximum score[^]*share of the students/);
  await assertAccessible(page);
});

test("a phone and a printer lose no score, note or bar", async (t) => {
  const page = await openPage(t, address("summary.html"), 390);
  assert.ok(await fitsItsWindow(page));
  for (const score of await page.locator("#students .number").all()) {
    const box = await score.boundingBox();
    assert.ok(box.x + box.width <= 390);
  }

  if (!IS_FIREFOX) {
    await page.emulateMedia({ media: "print" });
    const bar = page.locator("#students .bar i").first();
    assert.ok(await bar.isVisible());
    assert.equal(await bar.evaluate((element) => getComputedStyle(element).printColorAdjust), "exact");
  }
});

test("each mistake has an example without a name, at a link of its own", async (t) => {
  const page = await openPage(t, address("summary.html"));
  await page.locator("#mistakes tr", { hasText: "never marked" }).getByRole("link", { name: "example" }).click();
  await page.locator("section:target figure :is(svg, canvas)").waitFor();
  assert.match(page.url(), /mistakes.html#start-not-marked$/);
  assert.match(await page.locator("#queue-pops-newest").textContent(), /push node 1, push node 2, pop/);
  assert.doesNotMatch(await page.content(), /by s1|Émile|Zimmer/);
  await assertAccessible(page);
});

test("the recorded score and the copies have pages that can be read", async (t) => {
  const report = await openPage(t, address("s3/report.html"));
  assert.equal(await report.locator(".score:visible").textContent(), "12/100recorded score");
  await assertAccessible(report);

  pathgrade("similar", out);
  const similar = await openPage(t, address("similar.html"));
  assert.ok(await similar.locator("mark").count() > 0);
  await assertAccessible(similar);
});

test("a class in which nothing ran is told so", async (t) => {
  const [stubs, results] = [newFolder(), join(newFolder(), "out")];
  for (const name of ["ann", "bob"]) {
    cpSync("exercises/bfs.c", join(stubs, name, "bfs.c"));
  }
  pathgrade("batch", stubs, "--out", results);

  const page = await openPage(t, pathToFileURL(join(results, "summary.html")).href);
  await page.getByText("No code ran").waitFor();
  assert.deepEqual((await page.locator(".histogram div").allTextContents())[0], "20%");
});
