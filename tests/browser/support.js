// What the browser tests share. They drive the real pathgrade, from the top of the repository.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import assert from "node:assert/strict";
import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

const PATHGRADE = process.env.PATHGRADE ?? "build/pathgrade";

const installed = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

/** Firefox is driven through WebDriver BiDi, which cannot yet emulate a theme, print or touch. */
export const IS_FIREFOX = process.env.BROWSER === "firefox";

const browser = await (IS_FIREFOX
  ? firefox.launch({ channel: "moz-firefox", executablePath: installed("firefox-esr") })
  : chromium.launch({ executablePath: process.env.CHROMIUM ?? installed("chromium") }));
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
  page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 30000));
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

/** Starts `pathgrade play` for the length of one test, at most. */
export async function startServer(test, ...words) {
  const server = spawn(PATHGRADE, ["play", ...words], { stdio: ["ignore", "pipe", "inherit"] });
  const stop = () => server.kill() && once(server, "exit");
  test.after(stop);
  const [line] = await once(server.stdout, "data");
  return { address: /http:\S+/.exec(line)[0], stop };
}

export const startPlay = async (test, ...words) => (await startServer(test, ...words)).address;

export function withMistakes(folder, ...patches) {
  for (const patch of patches) {
    execFileSync("patch", ["-s", join(folder, `${patch.split("/")[1]}.c`), `tests/corpus/wrong/${patch}.patch`]);
  }
  return folder;
}

/** In each theme, at a phone's width too. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of IS_FIREFOX ? [["light", 1280]] : [["light", 1280], ["dark", 390]]) {
    await page.setViewportSize({ width, height: 900 });
    await (IS_FIREFOX || page.emulateMedia({ colorScheme }));
    const { violations } = await page.evaluate("axe.run()");
    assert.deepEqual(violations.map(({ id, nodes }) => `${colorScheme}: ${id}: ${nodes[0].html}`), []);
    assert.ok(await fitsItsWindow(page), `${width} px`);
  }
}

export const counter = (page, name) => page.locator(`[data-counter=${name}]`).first().textContent();

export const fitsItsWindow = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
