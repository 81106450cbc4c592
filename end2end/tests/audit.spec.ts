import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { type Api, call, expect, inspect, open, test } from "../support";

test.use({ installationZone: "Asia/Seoul" });

function trail(page: Page): Locator {
  return page.getByRole("region", { name: "Audit trail" });
}

async function raiseCap(api: Api, times: number): Promise<void> {
  for (let cap = 1; cap <= times; cap++) {
    await api.put("/v1/reward-items/gem", { name: "보석 <b>", max_per_mail: cap });
  }
}

test("the log shows what differs, its filters live in the URL, and it is exported", async ({ page, api, signInAs }) => {
  await raiseCap(api, 21);
  await api.post("/v1/broadcasts", { title: "Sorry", content: "W".repeat(900) });
  await call(page.request, "keys/create", { name: "=Shop", "scopes[]": "users:read" });
  await open(page, "/audit");
  const saves = page.getByRole("row", { name: /Saved a reward item/ });
  await expect(saves.first().getByRole("listitem")).toHaveText(/^max_per_mail Before: 20\s+After: 21$/);
  await page
    .getByText(/^\d+ fields$/)
    .first()
    .click();
  await inspect(page, "audit");

  await page.getByLabel("Who").selectOption("Bootstrap key (API key)");
  await page.getByLabel("Action").selectOption("Saved a reward item");
  await expect(page).toHaveURL("/audit?actor=key%3ABootstrap%20key&action=reward_item.save");
  await expect(saves).toHaveCount(20);
  await page.getByRole("link", { name: "Next" }).click();
  await expect(saves).toHaveCount(1);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Export CSV").click()]);
  const lines = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\r\n");
  expect(lines).toHaveLength(22);
  expect(lines[1]).toContain("보석 <b>");

  await page.getByLabel("Object id").fill("100%25");
  await page.getByLabel("Object id").press("Enter");
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await open(page, page.url());
  await expect(page.getByLabel("Object id")).toHaveValue("100%25");
  await page.getByRole("link", { name: "Clear filters" }).click();
  await expect(page.getByLabel("Object id")).toHaveValue("");
  await expect(page.getByRole("row").nth(1)).toContainText("Exported the audit log");

  const liveOps = await signInAs("live_ops");
  expect((await liveOps.request.get("/audit/export.csv")).status()).toBe(403);
  await liveOps.context().clearCookies();
  expect((await liveOps.request.get("/audit/export.csv")).status()).toBe(401);
});

test("an object's page shows its trail to those who may read the object", async ({ page, api, signInAs }) => {
  await api.post("/v1/users", { users: [{ id: "mia" }] });
  for (const id of ["rude", "kind"]) {
    await api.post("/v1/posts", { id, author: "mia", body: id });
  }
  await call(page.request, "posts/hide", { id: "rude" });
  const { id } = await api.post<{ id: string }>("/v1/broadcasts", { title: "Sory", content: "" });
  await api.patch(`/v1/broadcasts/${id}`, { title: "Sorry" });
  await api.post("/v1/products", { products: [{ id: "mug", name: "Mug" }] });
  await api.post("/v1/boards/default/rules", { kind: "exclude", product: "mug" });
  await api.post("/v1/boards/default/weights", { weights: { views: 0.5 } });

  const support = await signInAs("support");
  await open(support, "/posts/kind");
  await expect(trail(support)).toContainText("No change has been recorded.");
  await open(support, "/posts/rude");
  await expect(trail(support)).toContainText("Hid a post · Test Admin");
  await open(support, "/users/mia/trail");
  await expect(trail(support)).toContainText("Hid a post · Test Admin · Post rude");
  await expect(trail(support).getByRole("link", { name: "Open in the log" })).toHaveCount(0);
  await inspect(support, "user-trail");
  await open(support, "/rankings/products/mug");
  await expect(trail(support)).toContainText("Added a pin or an exclusion");
  await open(support, "/rankings/versions");
  await expect(trail(support)).toContainText(/weights\.views Before: 0\.1\s+After: 0\.5/);
  await open(support, "/mail/settings");
  await expect(trail(support)).toHaveCount(0);

  await open(page, `/mail/broadcasts/${id}`);
  await expect(trail(page)).toContainText(/title Before: Sory\s+After: Sorry/);
  await inspect(page, "broadcast-trail");
  await trail(page).getByRole("link", { name: "Open in the log" }).click();
  await expect(page.getByRole("row", { name: /a broadcast/ })).toHaveCount(2);
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("the log is filtered by time in the installation's zone, and a trail is paged", async ({ page, api }) => {
    await raiseCap(api, 11);
    const inSeoul = (hours: number): string => new Date(Date.now() + (9 + hours) * 3600_000).toISOString().slice(0, 16);
    await page.goto("/audit");
    await page.getByLabel("Kind of object").selectOption("reward_item");
    await page.getByLabel("From (Asia/Seoul)").fill(inSeoul(-1));
    await page.getByLabel("Until (Asia/Seoul)").fill(inSeoul(1));
    await page.getByRole("button", { name: "Apply" }).click();
    await expect(page.getByRole("row")).toHaveCount(12);
    await page.getByLabel("From (Asia/Seoul)").fill(inSeoul(0.5));
    await page.getByRole("button", { name: "Apply" }).click();
    await expect(page.getByText("Nothing matches")).toBeVisible();

    await page.goto("/mail/rewards");
    await expect(trail(page).getByText("Saved a reward item")).toHaveCount(10);
    await trail(page).getByRole("link", { name: "Older" }).click();
    await expect(trail(page).getByText("Saved a reward item")).toHaveCount(1);
  });
});
