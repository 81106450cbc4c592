import { call, expect, hydrated, inspect, open, test } from "../support";

test("every entry of the navigation leads to its page", async ({ page }) => {
  await open(page, "/");
  for (const link of await page.getByRole("navigation", { name: "Main" }).getByRole("link").all()) {
    await link.click();
    await expect(page).toHaveURL((await link.getAttribute("href")) ?? "");
    await expect(link).toHaveAttribute("aria-current", "page");
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    await expect(page.getByText("This could not be loaded")).toBeHidden();
  }
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox", { name: "Find" }).fill("job");
  await inspect(page, "finder");
  await page.keyboard.press("Enter");
  await expect(page).toHaveTitle("Jobs · Fanfare");

  expect((await page.goto("/no/such/page"))?.status()).toBe(404);
  await hydrated(page);
  await expect(page.getByRole("heading", { name: "Page not found" })).toBeVisible();
});

test("live figures say when they are stale, and recover", async ({ page, server, browserErrors }) => {
  await open(page, "/jobs");
  await expect(page.getByText("Live", { exact: true })).toBeVisible();
  await server.stop();
  await expect(page.getByText(/Not updated since .* UTC/)).toBeVisible();
  await expect(page.getByRole("region", { name: "Queues" })).toBeVisible();
  await server.start();
  await expect(page.getByText("Live", { exact: true })).toBeVisible();
  expect(browserErrors.splice(0).filter((error) => !error.includes("net::ERR_"))).toEqual([]);
});

test("the audit log's filters and pages live in the URL", async ({ page }) => {
  for (let count = 0; count < 21; count++) {
    await call(page.request, "keys/create", { name: `Key ${count}`, "scopes[]": "users:read" });
  }
  await open(page, "/audit");
  await page.getByText("Details").first().click();
  await expect(page.getByRole("row").nth(1)).toContainText('"name": "Key 20"');
  await inspect(page, "audit");
  await page.getByLabel("Kind of object").selectOption("API key");
  await expect(page).toHaveURL("/audit?kind=key");
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.getByRole("row", { name: /Created an API key/ })).toHaveCount(1);

  await page.getByLabel("Object id").fill("100%25");
  await page.getByLabel("Object id").press("Enter");
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await open(page, page.url());
  await expect(page.getByLabel("Object id")).toHaveValue("100%25");
  await page.getByRole("link", { name: "Clear filters" }).click();
  await expect(page.getByLabel("Object id")).toHaveValue("");
  await expect(page.getByRole("row")).toHaveCount(21);
});

test.describe("in production, for a Korean browser", () => {
  test.use({
    locale: "ko-KR",
    installationZone: "Asia/Seoul",
    serverOptions: { variables: { FANFARE_ENVIRONMENT: "production" } },
  });

  test("the console is Korean until the member chooses otherwise", async ({ page }) => {
    await open(page, "/");
    await expect(page.getByRole("heading", { name: "개요" })).toBeVisible();
    await expect(page.getByRole("row", { name: /가입/ })).toContainText(/\d+년 \d+월 \d+일 \d\d:\d\d KST/);
    await expect(page.getByText("production")).toHaveCSS("background-color", "rgb(204, 41, 54)");
    await page.getByRole("button", { name: "계정" }).click();
    await inspect(page, "korean");

    await page.getByRole("button", { name: "English" }).click();
    await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();
    await hydrated(page);
    await page.getByRole("button", { name: "Account" }).click();
    await page.getByRole("button", { name: "Dark" }).click();
    await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
  });
});
