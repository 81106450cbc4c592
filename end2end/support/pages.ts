import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { violations } from "./axe";
import { recordInspection } from "./routes";

export const PHONE = { width: 390, height: 800 } as const;

/** Loads a page, and waits until its scripts have taken over. Without scripts, use `page.goto`. */
export async function open(page: Page, path: string): Promise<void> {
  await page.goto(path);
  await hydrated(page);
}

export async function hydrated(page: Page): Promise<void> {
  await expect(page.locator("html[data-hydrated]")).toBeAttached();
}

/**
 * Checks the page as it stands in light, in dark and on a phone: WCAG 2.2 AA as far as axe can tell, and no sideways
 * scrolling. With `SCREENSHOTS=DIRECTORY` it also saves `NAME-light.png`, `NAME-dark.png` and `NAME-phone.png`.
 */
export async function inspect(page: Page, name: string): Promise<void> {
  const wide = page.viewportSize() ?? { width: 1360, height: 850 };
  const views = [
    ["dark", "dark", wide, "colours"],
    ["phone", "light", PHONE, "layout"],
    ["light", "light", wide, "everything"],
  ] as const;
  for (const [view, colorScheme, size, rules] of views) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize(size);
    await photograph(page, `${name}-${view}`);
    expect.soft(await overflow(page), `${name} scrolls sideways (${view})`).toBeLessThanOrEqual(0);
    expect.soft(await violations(page, rules), `${name} is not accessible (${view})`).toEqual([]);
  }
  expect.soft(await repeatedForms(page), `${name} has forms that need a subject`).toEqual([]);
  recordInspection(new URL(page.url()).pathname);
}

export async function photograph(page: Page, name: string): Promise<void> {
  if (process.env.SCREENSHOTS) {
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true, caret: "initial" });
  }
}

/** By how many pixels the page is wider than the window. */
export function overflow(page: Page): Promise<number> {
  return page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
}

/** Two forms of one name would open each other's dialog, and could trade rows in a refresh. */
function repeatedForms(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const names = [...document.querySelectorAll<HTMLInputElement>("input[name=_form]")].map((field) => field.value);
    return names.filter((name, index) => names.indexOf(name) !== index);
  });
}
