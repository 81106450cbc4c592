import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, inspect, open, test } from "../support";

/** Signed without Fanfare's own library, as a customer's back end would. */
function tokenFor(user: string, secret: string): string {
  const parts = [
    { alg: "HS256", typ: "JWT" },
    { sub: user, exp: Math.floor(Date.now() / 1000) + 900 },
  ];
  const message = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${message}.${createHmac("sha256", secret).update(message).digest("base64url")}`;
}

test("a page of an allowed origin reads its user's mail with a token", async ({ page, api, server, browser }) => {
  await api.post("/v1/users", { users: [{ id: "mia" }, { id: "noah" }] });
  await api.post("/v1/broadcasts", { title: "Welcome", content: "" });
  await open(page, "/settings/tokens");
  await expect(page.getByText("No signing secrets yet")).toBeVisible();
  await page.getByRole("button", { name: "New secret" }).click();
  await page.getByLabel("Name").fill("Login server");
  await page.getByRole("button", { name: "Create secret" }).click();
  const secret = await page.locator("pre").innerText();
  await expect(page.getByRole("row", { name: /Login server/ })).toBeVisible();
  await inspect(page, "tokens");

  const site = createServer((_, response) =>
    response.setHeader("content-type", "text/html").end("<title>Game</title>"),
  );
  await once(site.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
  // In a browser of its own, since it logs each blocked request as an error.
  const game = await browser.newPage();
  await game.goto(origin).finally(() => site.close());
  const ask = (path: string, options: RequestInit = {}): Promise<string> =>
    game.evaluate(
      async ([url, options]) => {
        const response = await fetch(url, options).catch(() => undefined);
        const wait = response?.headers.get("retry-after") ?? "-";
        return response ? `${response.status} ${wait} ${await response.text()}` : "blocked";
      },
      [server.url + path, { headers: { authorization: `Bearer ${tokenFor("mia", secret)}` }, ...options }] as const,
    );
  expect(await ask("/v1/users/mia/mail")).toBe("blocked");

  await open(page, "/settings/clients");
  const save = page.getByRole("button", { name: "Save settings" });
  const trail = page.getByRole("region", { name: "Audit trail" });
  await page.getByLabel("Allowed origins").fill("*");
  await save.click();
  await expect(page.getByLabel("Allowed origins")).toHaveAccessibleDescription(/is not an origin/);
  await page.getByLabel("Allowed origins").fill(`${origin}/\nhttps://game.example.com`);
  await save.click();
  await expect(trail).toContainText(origin);
  await inspect(page, "clients");

  expect(await ask("/v1/users/mia/mail")).toMatch(/^200 .*Welcome/);
  expect(await ask("/v1/users/mia/mail/common0/read", { method: "POST" })).toMatch(/^200 .*read_at/);
  expect(await ask("/v1/users/noah/mail")).toMatch(/^403 .*forbidden/);
  expect(await ask("/v1/users/mia/mail", { credentials: "include" })).toBe("blocked");
  expect(await ask("/console/keys/list", { method: "POST", headers: {} })).toBe("blocked");

  await page.getByLabel("Requests a second for one user").fill("1");
  await save.click();
  await expect(trail).toContainText("user_requests_per_second");
  const burst = async (): Promise<string> => (await Promise.all([1, 2, 3].map(() => ask("/v1/users/mia/feed")))).join();
  await expect.poll(burst).toContain("429 1 ");

  await open(page, "/settings/tokens");
  expect(await page.content()).not.toContain(secret);
  await page.getByRole("button", { name: "Revoke" }).click();
  await page.getByRole("button", { name: "Revoke secret" }).click();
  await expect(page.getByRole("row", { name: /Login server/ })).toContainText("Revoked");
  expect(await ask("/v1/users/mia/mail")).toMatch(/^401 .*unauthenticated/);
  await game.close();
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("a secret is created and an origin allowed, and a refusal keeps what was typed", async ({ page }) => {
    await page.goto("/settings/tokens");
    await page.getByRole("button", { name: "New secret" }).click();
    await page.getByLabel("Name").fill("Plain");
    await page.getByRole("button", { name: "Create secret" }).click();
    await expect(page.locator("pre")).toContainText("ffs_");

    await page.getByRole("link", { name: "Apps and pages" }).click();
    const origins = page.getByLabel("Allowed origins");
    await origins.fill("https://game.example.com/play");
    await page.getByRole("button", { name: "Save settings" }).click();
    await expect(origins).toHaveAccessibleDescription(/is not an origin/);
    await expect(origins).toHaveValue("https://game.example.com/play");
    await origins.fill("HTTPS://Game.example.com");
    await page.getByRole("button", { name: "Save settings" }).click();
    await expect(origins).toHaveValue("https://game.example.com");
  });
});
