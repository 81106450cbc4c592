/** Every route in turn. Without scripts a page loads in a fraction of the time. */

import type { Page } from "@playwright/test";
import { call, expect, test } from "../support";
import { fillWithHostileText, HOSTILE, HOSTILE_ID } from "../support/hostile";
import { press } from "../support/mail";
import { overflow, PHONE, photograph } from "../support/pages";
import { routes } from "../support/routes";

test.use({ javaScriptEnabled: false });

function paths(): string[] {
  const takesOwnIds = /^\/(users|posts|rankings)\//;
  return routes().map((route) => route.replace(/:\w+/, takesOwnIds.test(route) ? encodeURIComponent(HOSTILE_ID) : "1"));
}

async function expectEveryPageToLoad(page: Page, who: string): Promise<void> {
  for (const path of paths()) {
    const answer = await page.request.get(path);
    expect.soft(answer.status(), `${path} for ${who}`).toBe(200);
    const html = await answer.text();
    expect.soft(html.includes("This could not be loaded"), `${path} failed for ${who}`).toBe(false);
    expect.soft(html.includes("Fanfare</title>"), `${path} has a title for ${who}`).toBe(true);
  }
}

test("every page loads on an empty installation, and then for each role", async ({ page, api, signInAs }) => {
  await expectEveryPageToLoad(page, "the first admin");
  await fillWithHostileText(api);
  for (const role of ["live_ops", "product", "support", "viewer"] as const) {
    await expectEveryPageToLoad(await signInAs(role), role);
  }
});

test("hostile text stays text and fits a phone, and the console speaks Korean around it", async ({ page, api }) => {
  await fillWithHostileText(api);
  await call(page.request, "users/add-note", { id: HOSTILE_ID, text: HOSTILE });
  await call(page.request, "preferences", { language: "ko" });
  await page.setViewportSize(PHONE);
  for (const [index, path] of paths().entries()) {
    await page.goto(path);
    await photograph(page, `hostile-${index}`);
    expect.soft(await overflow(page), `${path} scrolls sideways`).toBeLessThanOrEqual(0);
    expect.soft(await page.locator("#injected, main i").count(), `${path} lets markup in`).toBe(0);
  }

  await page.goto("/mail/new");
  await page.getByLabel("제목", { exact: true }).fill("점검 보상");
  await page.getByRole("radio").first().check();
  await page.getByLabel("링크", { exact: true }).first().fill("javascript:alert(1)");
  await press(page, "저장하고 검토");
  await expect(page.getByLabel("링크", { exact: true }).first()).toHaveAccessibleDescription(
    "https://example.com, mygame://shop 같은 전체 주소를 입력하세요.",
  );
});
