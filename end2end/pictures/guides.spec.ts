/** The pictures of the README and of the guides in docs/roles. `scripts/screenshots` runs this. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { call, expect, open, test } from "../support";
import { press, type } from "../support/mail";
import { card } from "../support/rankings";

test.use({ serverOptions: { demo: true } });

/** Playwright's own screenshots cannot be WebP, which is a third of the size. */
async function save(page: Page, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  const browser = await page.context().newCDPSession(page);
  const { data } = await browser.send("Page.captureScreenshot", { format: "webp", quality: 82 });
  writeFileSync(join(import.meta.dirname, `../../docs/images/${name}.webp`), data, "base64");
}

test("live-ops", async ({ signInAs }) => {
  const page = await signInAs("live_ops", "Demo live-ops");
  await open(page, "/mail?status=template");
  await page.getByRole("link", { name: "Sorry for the long maintenance" }).click();
  await press(page, "Use template");
  await press(page, "Save and review");
  await type(page, "Type SEND to confirm", "SEND");
  await page.evaluate(() => window.scrollTo(0, 0));
  await save(page, "mail-review");

  await open(page, "/mail?status=live");
  await page.getByRole("link", { name: "Sorry for the long maintenance" }).click();
  await expect(card(page, "Claims over time")).toBeVisible();
  await save(page, "mail-broadcast");
});

test("product", async ({ signInAs }) => {
  const page = await signInAs("product", "Demo product");
  await open(page, "/rankings/studio?period=last_24h&w.views=0.02&w.sales=2.5");
  await save(page, "weight-studio");
});

test("support", async ({ api, signInAs }) => {
  const page = await signInAs("support", "Demo support");
  await open(page, "/users/demo-0002");
  await save(page, "user-feed");

  await api.get("/v1/users/demo-0002/mail");
  await open(page, "/users/demo-0002/mailbox");
  await page
    .getByRole("row", { name: /Your missing purchase/ })
    .getByRole("link", { name: "Explain" })
    .click();
  await expect(card(page, "Why didn't they get it?")).toContainText(/in their mailbox|claimed it/);
  await save(page, "user-mailbox");
});

test("viewer", async ({ signInAs }) => {
  const page = await signInAs("viewer", "Demo viewer");
  await open(page, "/rankings?period=last_24h");
  await save(page, "rankings");
});

test("admin", async ({ page, signInAs }) => {
  for (const role of ["live_ops", "product", "support"] as const) {
    await signInAs(role, `Demo ${role.replace("_", "-")}`);
  }
  await open(page, "/settings");
  await save(page, "staff");
  await open(page, "/");
  await save(page, "overview");

  await call(page.request, "preferences", { language: "ko", theme: "dark" });
  await open(page, "/mail");
  await page.keyboard.press("Control+k");
  await page.keyboard.type("달");
  await expect(page.getByRole("option", { name: /달토끼/ }).first()).toBeVisible();
  await save(page, "finder");
});
