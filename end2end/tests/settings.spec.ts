import { Api, expect, hydrated, inspect, open, test } from "../support";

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

test("an invitation makes a member of its role, who sees only what the role may", async ({ page, context }) => {
  await open(page, "/settings");
  await page.getByRole("button", { name: "Invite" }).click();
  await page.getByRole("radio", { name: "Support" }).check();
  await page.getByRole("button", { name: "Create link" }).click();
  const link = await page.locator("pre").innerText();
  await inspect(page, "staff");

  await context.clearCookies();
  await open(page, link);
  await expect(page.getByText("You are invited with the Support role.")).toBeVisible();
  await page.getByLabel("Name").fill("Test Support");
  await page.getByLabel("Email").fill("support@example.com");
  await page.getByLabel("Password").fill("another long password");
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(page.getByRole("navigation", { name: "Main" })).toContainText("Jobs");
  await expect(page.getByRole("navigation", { name: "Main" })).not.toContainText("Settings");
  await hydrated(page);

  await open(page, "/settings");
  await expect(page.getByText("Your role cannot see this")).toBeVisible();
  const invite = page.getByRole("button", { name: "Invite" });
  await expect(invite).toBeDisabled();
  await expect(invite).toHaveAccessibleDescription("The Support role may not do this.");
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

  test("a key is created and revoked, and a refusal keeps what was typed", async ({ page }) => {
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
    await page.getByRole("button", { name: "Revoke" }).click();
    await page.getByRole("button", { name: "Revoke key" }).click();
    await expect(page.getByRole("row", { name: /Plain/ })).toContainText("Revoked");
  });
});
