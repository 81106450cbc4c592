import type { Page } from "@playwright/test";
import { admin, call, expect, hydrated, inspect, open, test } from "../support";
import { appCode, enrol, expectOverview, sendCode, signIn } from "../support/staff";

const NEW_PASSWORD = "another long password";

async function press(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) {
    await page.getByRole("button", { name, exact: true }).click();
  }
}

test("an invitation makes a member of its role, who sees only what the role may", async ({ page, context }) => {
  await open(page, "/settings");
  await press(page, "Invite");
  await page.getByRole("radio", { name: "Support" }).check();
  await inspect(page, "invite");
  await press(page, "Create link");
  const link = await page.locator("pre").innerText();
  await expect(page.getByRole("row", { name: /Anyone with the link/ })).toContainText("Support");
  await inspect(page, "staff");

  await context.clearCookies();
  await open(page, link);
  await expect(page.getByText("You are invited with the Support role.")).toBeVisible();
  await page.getByLabel("Name").fill("Test Support");
  await page.getByLabel("Email").fill("support@example.com");
  await page.getByLabel("Password").fill(NEW_PASSWORD);
  await press(page, "Create account");
  await expect(page.getByRole("navigation", { name: "Main" })).toContainText("Jobs");
  await expect(page.getByRole("navigation", { name: "Main" })).not.toContainText("Settings");
  await hydrated(page);

  await open(page, "/settings");
  await expect(page.getByText("Your role cannot see this")).toBeVisible();
  const invite = page.getByRole("button", { name: "Invite" });
  await expect(invite).toBeDisabled();
  await expect(invite).toHaveAccessibleDescription("The Support role may not do this.");
});

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with scripts" : "without scripts", () => {
    test.use({ javaScriptEnabled });

    const visit = async (page: Page, path: string): Promise<unknown> =>
      javaScriptEnabled ? open(page, path) : page.goto(path);
    const check = async (page: Page, name: string): Promise<void> => {
      if (javaScriptEnabled) {
        await hydrated(page);
        await inspect(page, name);
      }
    };

    test("an admin changes a role, disables, enables and resets", async ({ page, signInAs }) => {
      const colleague = await signInAs("viewer");
      await call(page.request, "staff/invite", { role: "admin", email: "mistake@example.com" });
      await visit(page, "/settings");
      await press(page, "Revoke", "Revoke invitation");
      await expect(page.getByText("No invitation is waiting")).toBeVisible();

      await page.getByRole("link", { name: "Test viewer" }).click();
      await page.getByRole("radio", { name: "Support" }).check();
      await press(page, "Change role");
      await expect(page.locator("[name=was]")).toHaveValue("support");
      await colleague.goto("/jobs");
      await expect(colleague.getByRole("button", { name: "Account" })).toContainText("Support");

      await press(page, "Disable", "Disable account");
      await expect(page.getByText("Disabled", { exact: true })).toBeVisible();
      await colleague.reload();
      await signIn(colleague, "viewer1@example.com", admin.password);
      await expect(colleague.getByRole("alert")).toHaveText("This account is disabled.");

      await press(page, "Enable");
      await expect(page.getByText("Disabled", { exact: true })).toBeHidden();
      await press(page, "Reset password", "Create link");
      const link = await page.locator(".copyable pre").innerText();
      await check(page, "person");
      await visit(colleague, link);
      await check(colleague, "reset");
      await colleague.getByLabel("New password").fill(NEW_PASSWORD);
      await press(colleague, "Set password");
      await expectOverview(colleague);
      await colleague.goto(link);
      await expect(colleague.getByRole("heading", { name: "This link no longer works" })).toBeVisible();

      await visit(page, "/settings/staff/1");
      for (const name of ["Change role", "Disable"]) {
        await expect(page.getByRole("button", { name })).toHaveAccessibleDescription(/This is the last admin/);
      }
    });

    test("a new password ends the other sessions, and the time zone changes", async ({ page, request }) => {
      await call(request, "sign-in", { email: admin.email, password: admin.password });
      await visit(page, "/jobs");
      await page.getByRole("button", { name: "Account" }).click();
      await page.getByRole("link", { name: "Your account" }).click();
      await check(page, "account");
      const change = async (current: string): Promise<void> => {
        await page.getByLabel("Current password").fill(current);
        await page.getByLabel("New password").fill(NEW_PASSWORD);
        await press(page, "Change password");
      };
      await change("not the password");
      await expect(page.getByLabel("Current password")).toHaveAccessibleDescription(/not your current password/);
      await change(admin.password);
      await expect(page.getByText("Password changed.")).toBeVisible();
      expect((await request.post("/console/account/read")).status()).toBe(401);

      await visit(page, "/settings/general");
      await check(page, "general");
      await page.getByRole("combobox", { name: "Zone" }).selectOption("Asia/Seoul");
      await press(page, "Set time zone");
      await expect(page.locator("[name=was]")).toHaveValue("Asia/Seoul");
      await page.goto("/settings");
      await expect(page.getByRole("row", { name: admin.name })).toContainText("KST");
    });

    test("required two-factor leaves only enrolment, and then asks for a code", async ({ page, signInAs }) => {
      const colleague = await signInAs("live_ops");
      await visit(page, "/settings/security");
      await expect(page.getByRole("button", { name: "Require for everyone" })).toHaveAccessibleDescription(
        "Set up two-factor sign-in for yourself first.",
      );
      await enrol(page);
      await visit(page, "/settings/security");
      await press(page, "Require for everyone");
      await expect(page.getByText("Required", { exact: true })).toBeVisible();
      await check(page, "security");

      const refused = await colleague.request.post("/console/mail/settings/renew-secret");
      expect([refused.status(), (await refused.json()).code]).toEqual([403, "two_factor_required"]);
      await visit(colleague, "/mail");
      await expect(colleague).toHaveURL("/account");
      await press(colleague, "Set up");
      await expect(colleague.getByRole("img", { name: "QR code" })).toBeVisible();
      const secret = await colleague.locator("pre").innerText();
      await colleague.getByLabel("Code", { exact: true }).fill("12345");
      await press(colleague, "Turn on");
      await expect(colleague.getByRole("alert")).toHaveText("This code is wrong, or was used already.");
      await check(colleague, "enrolling");
      const firstCode = appCode(secret);
      await colleague.getByLabel("Code", { exact: true }).fill(firstCode);
      await press(colleague, "Turn on");
      await expect(colleague.getByText("Recovery codes left: 10")).toBeVisible();
      const [recoveryCode = ""] = (await colleague.locator("pre").innerText()).split("\n");
      await check(colleague, "recovery-codes");
      await colleague.getByRole("link", { name: "I have saved them" }).click();
      await expectOverview(colleague);

      await colleague.context().clearCookies();
      await visit(colleague, "/account");
      await signIn(colleague, "live_ops1@example.com", admin.password);
      await expect(colleague).toHaveURL(/sign-in\/code/);
      expect((await colleague.request.post("/console/account/read")).status()).toBe(401);
      await sendCode(colleague, firstCode);
      await expect(colleague.getByRole("alert")).toHaveText("This code is wrong, or was used already.");
      await check(colleague, "second-step");
      await sendCode(colleague, appCode(secret, 1));
      await press(colleague, "New recovery codes");
      await colleague.getByRole("dialog").getByRole("textbox").fill(recoveryCode);
      await press(colleague, "Replace codes");
      await expect(colleague.locator("pre")).not.toContainText(recoveryCode);

      await visit(page, "/settings/staff/2");
      await press(page, "Reset two-factor", "Remove second factor");
      await expect(page.getByText("Needs two-factor")).toBeVisible();
      await colleague.goto("/");
      await expect(colleague).toHaveURL("/sign-in");
    });
  });
}
