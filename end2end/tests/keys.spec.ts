import { Api, expect, inspect, open, test } from "../support";

test("a key is shown once, works within its scopes, and stops when revoked", async ({ page, server }) => {
  await open(page, "/settings/keys");
  await expect(page.getByText("No keys yet")).toBeVisible();
  await page.getByRole("button", { name: "New key" }).click();
  await page.getByLabel("Name").fill("Shop <b>");
  await page.getByRole("button", { name: "Create key" }).click();
  await expect(page.getByRole("group", { name: "Scopes" })).toHaveAccessibleDescription("This is required.");
  await page.getByRole("checkbox", { name: "users:write" }).check();
  await page.getByRole("checkbox", { name: "mail:read" }).check();
  await inspect(page, "new-key");
  await page.getByRole("button", { name: "Create key" }).dblclick();

  await expect(page.getByRole("row", { name: /Shop <b>/ })).toContainText("mail:read");
  const secret = await page.locator("pre").innerText();
  await inspect(page, "keys");
  const shop = new Api(server.url, secret);
  await shop.post("/v1/users", { users: [{ id: "1" }] });

  await open(page, "/settings/keys");
  await expect(page.getByRole("row", { name: /Shop/ })).toHaveCount(1);
  expect(await page.content()).not.toContain(secret);
  await page.getByRole("button", { name: "Revoke" }).click();
  await page.getByRole("dialog", { name: "Revoke the key “Shop <b>”?" }).getByText("Revoke key").click();
  await expect(page.getByRole("row", { name: /Shop/ })).toContainText("Revoked");
  await expect(page.getByRole("status")).toHaveText("Key revoked.");
  await expect.poll(async () => (await shop.send("GET", "/v1/status")).status).toBe(401);
});

test("a key's expiry and rate limit are set, changed and recorded", async ({ page, server }) => {
  await open(page, "/settings/keys");
  await page.getByRole("button", { name: "New key" }).click();
  await page.getByLabel("Name").fill("Partner");
  await page.getByRole("checkbox", { name: "feed:read" }).check();
  await page.getByLabel("Requests a second").fill("1");
  await page.getByLabel("Expires").fill("2020-01-01T00:00");
  await page.getByRole("button", { name: "Create key" }).click();
  await expect(page.getByLabel("Expires")).toHaveAttribute("aria-invalid", "true");
  await page.getByLabel("Expires").fill("2099-01-01T09:00");
  await page.getByRole("button", { name: "Create key" }).click();
  await expect(page.getByRole("row", { name: /Partner/ })).toContainText("until Jan 1, 2099, 09:00 UTC");
  await expect(page.getByRole("row", { name: /Partner/ })).toContainText("Never");

  const partner = new Api(server.url, await page.locator("pre").innerText());
  const burst = (): Promise<number[]> =>
    Promise.all([1, 2, 3, 4, 5].map(async () => (await partner.send("GET", "/v1/settings/feed")).status));
  await expect.poll(burst).toContain(429);

  await page.getByRole("link", { name: "Partner" }).click();
  const trail = page.getByRole("region", { name: "Audit trail" });
  for (const rate of ["50", "500"]) {
    await page.getByLabel("Requests a second").fill(rate);
    await page.getByRole("button", { name: "Save limits" }).click();
    await expect(trail.getByRole("insertion").first()).toHaveText(`After: ${rate}`);
  }
  await expect(trail.getByRole("deletion")).toHaveText(["Before: 50", "Before: 1"]);
  expect(await burst()).toEqual([200, 200, 200, 200, 200]);
  await expect(page.getByRole("region", { name: "About this key" })).not.toContainText("Never");
  await inspect(page, "key");
});

test("a form that arrives twice acts once", async ({ page }) => {
  const form = { name: "Twice", "scopes[]": "users:read", _once: "one page load" };
  const answers = await Promise.all([1, 2].map(() => page.request.post("/console/keys/create", { form })));
  expect(answers.map((answer) => answer.status())).toEqual([200, 200]);
  await open(page, "/settings/keys");
  await expect(page.getByRole("row", { name: /Twice/ })).toHaveCount(1);
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("a key is created, limited and revoked, and a refusal keeps what was typed", async ({ page }) => {
    await page.goto("/settings/keys");
    await page.getByRole("button", { name: "New key" }).click();
    await page.getByLabel("Name").fill("   ");
    await page.getByRole("checkbox", { name: "feed:read" }).check();
    await page.getByRole("button", { name: "Create key" }).click();
    await expect(page.getByLabel("Name")).toHaveAccessibleDescription("This is required.");
    await expect(page.getByRole("checkbox", { name: "feed:read" })).toBeChecked();

    await page.getByLabel("Name").fill("Plain");
    await page.getByRole("button", { name: "Create key" }).click();
    await expect(page.getByText("Copy the key “Plain” now.")).toBeVisible();
    await page.getByRole("link", { name: "Plain" }).click();
    await page.getByLabel("Requests a second").fill("250");
    await page.getByRole("button", { name: "Save limits" }).click();
    await page.getByRole("link", { name: "API keys" }).click();
    await expect(page.getByRole("row", { name: /Plain/ })).toContainText("250");
    await page.getByRole("button", { name: "Revoke" }).click();
    await page.getByRole("button", { name: "Revoke key" }).click();
    await expect(page.getByRole("row", { name: /Plain/ })).toContainText("Revoked");
  });
});
