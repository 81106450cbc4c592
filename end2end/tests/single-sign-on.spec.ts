import type { Page } from "@playwright/test";
import { admin, test as base, call, expect, hydrated, inspect, open } from "../support";
import { IdentityProvider } from "../support/provider";
import { enrol, expectOverview, sendCode, signIn } from "../support/staff";

const test = base.extend<{ provider: IdentityProvider }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  provider: async ({}, use) => {
    const provider = new IdentityProvider();
    await provider.listen();
    provider.people.set("admin", { email: admin.email, email_verified: true });
    await use(provider);
    provider.close();
  },
  serverOptions: ({ provider }, use) => use({ variables: provider.variables() }),
});

/** From a browser that neither side knows. */
async function signInAtProvider(page: Page, subject: string, from = "/sign-in"): Promise<void> {
  await page.context().clearCookies();
  await page.goto(from);
  await page.getByRole("link", { name: "Continue with Acme" }).click();
  await page.getByLabel("Subject").fill(subject);
  await page.getByRole("button", { name: "Answer" }).click();
}

test("staff come back signed in, once the provider is up", async ({ page, context, provider, server }) => {
  await open(page, "/settings/security");
  await expect(page.getByRole("region", { name: "Single sign-on" })).toContainText(provider.issuer);
  await context.clearCookies();
  await page.goto("/sign-in");
  await page.getByRole("link", { name: "Continue with Acme" }).click();
  await expect(page.getByRole("alert")).toContainText("The sign-in provider is not answering.");
  await hydrated(page);
  await inspect(page, "sign-in-provider");
  await signIn(page, admin.email, admin.password);
  await expectOverview(page);

  await provider.open(server.url);
  await signInAtProvider(page, "admin", "/audit?kind=staff");
  await expect(page).toHaveURL("/audit?kind=staff");
  await expect(page.getByRole("row", { name: /Connected single sign-on/ })).toBeVisible();

  const [recoveryCode = ""] = await enrol(page);
  await signInAtProvider(page, "admin", "/jobs");
  await sendCode(page, recoveryCode);
  await expect(page).toHaveURL("/jobs");
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("only the invited and the enabled get in", async ({ page, provider, server, signInAs }) => {
    await provider.open(server.url, { emailInToken: true });
    const { request } = await signInAs("admin");
    await call(request, "staff/invite", { role: "support", email: "named@example.com" });
    const { token } = await call<{ token: string }>(request, "staff/invite", { role: "product" });
    provider.people
      .set("named", { email: "named@example.com", email_verified: true, name: "Named Person" })
      .set("same address", { email: "named@example.com", email_verified: true })
      .set("unverified", { email: admin.email, email_verified: false })
      .set("other", { email: "other@example.com", email_verified: true });
    const expectRefusal = async (subject: string, reason: string): Promise<void> => {
      await signInAtProvider(page, subject);
      await expect(page.getByRole("alert")).toContainText(reason);
      expect((await page.request.post("/console/account/read")).status()).toBe(401);
    };

    await expectRefusal("", "did not let you sign in");
    await expectRefusal("unverified", "has not verified your email");
    await expectRefusal("other", "not on the staff");
    await signInAtProvider(page, "other", `/join?token=${token}`);
    await expect(page.getByRole("button", { name: "Account: other@example.com" })).toContainText("Product");
    await signInAtProvider(page, "named");
    await expect(page.getByRole("button", { name: "Account: Named Person" })).toContainText("Support");

    const { account } = await call<{ account: { member: { id: number } } }>(page.request, "account/read", {});
    await expectRefusal("same address", "another identity");
    await call(request, "staff/set-disabled", { id: String(account.member.id), is_disabled: "true" });
    await expectRefusal("named", "This account is disabled.");
  });
});

test("an answer counts once, and only with its state, nonce and verifier", async ({ context, provider, server }) => {
  const { request } = context;
  await provider.open(server.url);
  const follow = async (url: string, headers = {}): Promise<string> =>
    (await request.get(url, { maxRedirects: 0, headers })).headers().location ?? "";
  /** Goes as far as the provider's answer. The provider asks who it is only the first time. */
  const leave = async (): Promise<{ answer: string; cookie: string }> => {
    const headers = (await request.get("/sso/start?next=/jobs", { maxRedirects: 0 })).headers();
    let url = headers.location ?? "";
    while (!url.startsWith(server.url)) {
      url = new URL(await follow(url.includes("/interaction/") ? `${url}?subject=admin` : url), url).href;
    }
    return { answer: url, cookie: headers["set-cookie"]?.split(";")[0] ?? "" };
  };

  const refusals = { state: "sign_in_expired", nonce: "sso_failed", verifier: "sso_failed" };
  for (const [part, refusal] of Object.entries(refusals)) {
    const { answer, cookie } = await leave();
    const altered = cookie.replace(`${part}=`, `${part}=x`);
    expect(await follow(answer, { cookie: altered }), part).toContain(`/sign-in?refused=${refusal}`);
  }
  const { answer, cookie } = await leave();
  expect(await follow(answer, { cookie: "another=browser" })).toContain("refused=sign_in_expired");
  expect(await follow(answer, { cookie })).toBe("/jobs");
  expect(await follow(answer, { cookie })).toContain("refused=sso_failed");
});
