import { expect, hydrated, inspect, open, test } from "../support";

test("every entry of the navigation leads to its page", async ({ page }) => {
  await open(page, "/");
  for (const link of await page.getByRole("navigation", { name: "Main" }).getByRole("link").all()) {
    await link.click();
    await expect(page).toHaveURL((await link.getAttribute("href")) ?? "");
    await expect(link).toHaveAttribute("aria-current", "page");
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    await expect(page.getByText("This could not be loaded")).toBeHidden();
  }
  await expect(page.getByRole("main")).toBeFocused();

  expect((await page.goto("/no/such/page"))?.status()).toBe(404);
  await hydrated(page);
  await expect(page.getByRole("heading", { name: "Page not found" })).toBeVisible();
  await inspect(page, "not-found");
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
