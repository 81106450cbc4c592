/** Runs axe-core, which is the slowest part of a test. So it is loaded once a page, and repeats only what can differ. */

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import type { RunOptions } from "axe-core";

declare const axe: typeof import("axe-core");

const source = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");
const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

const RULES = {
  everything: { runOnly: WCAG },
  colours: { runOnly: ["color-contrast", "link-in-text-block"] },
  layout: { runOnly: WCAG, rules: { "color-contrast": { enabled: false } } },
} satisfies Record<string, RunOptions>;

export async function violations(page: Page, rules: keyof typeof RULES): Promise<string[]> {
  if (await page.evaluate(() => typeof axe === "undefined")) {
    await page.evaluate(source);
  }
  // Its preloading fetches stylesheets in a way that the page's policy refuses.
  const options: RunOptions = { ...RULES[rules], preload: false, selectors: false, resultTypes: ["violations"] };
  return page.evaluate(async (options) => {
    const { violations } = await axe.run(options);
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  }, options);
}
