// What the browser tests share. They drive the real pathgrade, from the top of the repository.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import assert from "node:assert/strict";
import { chromium } from "playwright-core";

const PATHGRADE = process.env.PATHGRADE ?? "build/pathgrade";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
const scratch = mkdtempSync(join(tmpdir(), "pathgrade-browser-"));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export const newFolder = () => mkdtempSync(join(scratch, "test-"));

export function copyOfReference(folder = newFolder()) {
  cpSync("reference", folder, { recursive: true });
  return folder;
}

export function editFile(path, old, replacement) {
  const text = readFileSync(path, "utf8");
  assert.ok(text.includes(old), `${path} lacks ${old}`);
  writeFileSync(path, text.replace(old, () => replacement));
}

export function pathgrade(...words) {
  const run = spawnSync(PATHGRADE, words, { encoding: "utf8" });
  assert.ok(run.status <= 1, run.stderr);
  return run;
}

/** The test fails if the page throws, opens a dialog, or asks for anything from elsewhere. */
export async function openPage(test, address, width = 1280) {
  const page = await browser.newPage({ viewport: { width, height: 900 } });
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("dialog", (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => {
    const isOwn = new URL(request.url()).origin === new URL(address).origin;
    troubles.push(...(isOwn ? [] : [request.url()]));
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(address);
  return page;
}

/** Starts `pathgrade play` for the length of one test, and returns its address. */
export async function startPlay(test, ...words) {
  const server = spawn(PATHGRADE, ["play", ...words], { stdio: ["ignore", "pipe", "inherit"] });
  test.after(() => server.kill() && once(server, "exit"));
  const [line] = await once(server.stdout, "data");
  return /http:\S+/.exec(line)[0];
}

export const counter = (page, name) => page.locator(`[data-counter=${name}]`).first().textContent();

export const fitsItsWindow = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
