import { expect, test } from "../support";

test.use({ signedIn: false });

test("the API's reference loads nothing from elsewhere, and can make a call", async ({ page, server }) => {
  const origins = new Set<string>();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto("/reference");
  await page.getByRole("button", { name: "Authorize" }).first().click();
  await page.locator(".auth-container input").first().fill(server.key);
  await page.getByRole("button", { name: "Apply credentials" }).first().click();
  await page.getByRole("button", { name: "Close" }).first().click();
  await page.locator('[data-path="/v1/boards"]').click();
  await page.getByRole("button", { name: "Try it out" }).click();
  await page.getByRole("button", { name: "Execute" }).click();
  await expect(page.locator(".live-responses-table")).toContainText('"time_zone": "UTC"');
  origins.delete("null");
  expect([...origins]).toEqual([server.url]);
});
