import { admin, expect, hydrated, inspect, open, test } from "../support";
import { signIn } from "../support/staff";

test.describe("a new installation", () => {
  test.use({ signedIn: false, timezoneId: "Asia/Seoul" });

  test("the printed link creates the admin, once, in the browser's zone", async ({ page, server }) => {
    await open(page, server.setupLink);
    await expect(page.getByLabel("Time zone")).toHaveValue("Asia/Seoul");
    await page.getByLabel("Name").fill(admin.name);
    await page.getByLabel("Email").fill(admin.email);
    await page.getByLabel("Password").fill("short");
    await page.getByRole("button", { name: "Create account" }).click();
    await expect(page.getByLabel("Password")).toHaveAccessibleDescription("This password is too short.");
    await expect(page.getByLabel("Password")).toBeFocused();
    await expect(page.getByLabel("Name")).toHaveValue(admin.name);
    await inspect(page, "join");

    await page.getByLabel("Password").fill(admin.password);
    await page.getByRole("button", { name: "Create account" }).click();
    await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();
    await expect(page.getByRole("row", { name: /Joined/ })).toContainText("KST");

    await open(page, server.setupLink);
    await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
  });
});

test("signing out ends the session, and signing in leads back to the page", async ({ page, context, request }) => {
  const before = (await context.cookies()).find(({ name }) => name === "fanfare_session");
  expect(before).toMatchObject({ httpOnly: true, sameSite: "Lax" });
  await open(page, "/");
  await page.getByRole("button", { name: "Account" }).click();
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page).toHaveURL("/sign-in");
  const oldSession = { cookie: `fanfare_session=${before?.value}` };
  expect((await request.post("/console/staff/list", { headers: oldSession })).status()).toBe(401);

  await open(page, "/audit?kind=staff");
  await signIn(page, admin.email, "not the password");
  await expect(page.getByRole("alert")).toHaveText("The email or password is wrong.");
  await inspect(page, "sign-in");
  await signIn(page, admin.email, admin.password);
  await expect(page).toHaveURL("/audit?kind=staff");
  await hydrated(page);
  await expect(page.getByRole("row", { name: /Signed in/ })).toBeVisible();
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("a refused sign-in keeps the email but not the password", async ({ page, context }) => {
    await context.clearCookies();
    await page.goto("/jobs");
    await signIn(page, admin.email, "not the password");
    await expect(page.getByRole("alert")).toHaveText("The email or password is wrong.");
    await expect(page.getByLabel("Email")).toHaveValue(admin.email);
    expect(await page.content()).not.toContain("not the password");
    await signIn(page, admin.email, admin.password);
    await expect(page.getByRole("heading", { name: "Jobs" })).toBeVisible();
  });

  test("the account menu changes the language and signs out", async ({ page }) => {
    await page.goto("/audit?kind=staff");
    await page.getByRole("button", { name: "Account" }).click();
    await page.getByRole("button", { name: "한국어" }).click();
    await expect(page.getByRole("heading", { name: "감사 로그" })).toBeVisible();
    await expect(page).toHaveURL("/audit?kind=staff");
    await page.getByRole("button", { name: "계정" }).click();
    await page.getByRole("button", { name: "로그아웃" }).click();
    await expect(page.getByRole("heading", { name: "로그인" })).toBeVisible();
  });
});
