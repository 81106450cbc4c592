import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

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
    ["dark", "dark", wide],
    ["phone", "light", { width: 390, height: 800 }],
    ["light", "light", wide],
  ] as const;
  for (const [view, colorScheme, size] of views) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize(size);
    if (process.env.SCREENSHOTS) {
      const path = join(process.env.SCREENSHOTS, `${name}-${view}.png`);
      await page.screenshot({ path, fullPage: true, caret: "initial" });
    }
    const overflow = await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
    expect.soft(overflow, `${name} scrolls sideways (${view})`).toBeLessThanOrEqual(0);

    // Its preloading fetches stylesheets in a way that the page's policy refuses.
    const axe = new AxeBuilder({ page }).options({ preload: false }).setLegacyMode();
    const { violations } = await axe.withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]).analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    expect.soft(found, `${name} is not accessible (${view})`).toEqual([]);
  }
}
