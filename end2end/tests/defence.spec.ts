import { admin, call, expect, test } from "../support";

test("a request from another site changes nothing", async ({ context, server }) => {
  const form = { name: "Forged", "scopes[]": "users:read", _function: "/console/keys/create" };
  const foreign: Record<string, string>[] = [
    { "sec-fetch-site": "cross-site" },
    { "sec-fetch-site": "same-site" },
    { origin: "http://other.example" },
    { origin: "null" },
  ];
  for (const headers of foreign) {
    for (const path of ["/console/keys/create", "/settings/keys"]) {
      const answer = await context.request.post(path, { form, headers });
      expect([answer.status(), (await answer.json()).code]).toEqual([403, "cross_site_request"]);
    }
  }
  expect(await call(context.request, "keys/list", {})).toEqual([]);
  const own = await context.request.post("/console/keys/create", { form, headers: { origin: server.url } });
  expect(own.status()).toBe(200);
});

test("sign-in gives a new session id, and never leads to another site", async ({ context }) => {
  const session = async (): Promise<string | undefined> =>
    (await context.cookies()).find(({ name }) => name === "fanfare_session")?.value;
  const before = await session();
  for (const next of ["//other.example", "/\\other.example", "/\t/other.example", "https://other.example"]) {
    const answer = await context.request.post("/console/sign-in", { form: { ...admin, next } });
    expect(answer.headers().location).toBe("/");
    const detour = await context.request.get("/sign-in", { params: { next }, maxRedirects: 0 });
    expect(detour.headers().location).toBe("/");
  }
  expect(await session()).not.toBe(before);
  const planted = { cookie: `fanfare_session=${before}` };
  expect((await context.request.post("/console/account/read", { headers: planted })).status()).toBe(401);
});

test("a stranger's guesses do not keep out a browser that has signed in before", async ({ context, request }) => {
  await call(context.request, "sign-out", {});
  const guess = { form: { email: admin.email, password: "a guess" } };
  for (let count = 0; count < 10; count++) {
    expect((await request.post("/console/sign-in", guess)).status()).toBe(401);
  }
  const refused = await request.post("/console/sign-in", { form: { ...admin } });
  expect(refused.status()).toBe(429);
  expect(Number(refused.headers()["retry-after"])).toBeGreaterThan(0);
  await call(context.request, "sign-in", { ...admin });
});

test("pages have a strict policy, and bad input gets a 4xx", async ({ context: { request } }) => {
  const policy = async (): Promise<string> => (await request.get("/")).headers()["content-security-policy"] ?? "";
  expect(await policy()).toMatch(/default-src 'none'.*script-src 'nonce-/);
  expect(await policy()).not.toContain("unsafe-inline");
  expect(await policy()).not.toBe(await policy());
  expect(await policy()).toMatch(/frame-ancestors 'none'.*form-action 'self'/);
  const headers = (await request.get("/")).headers();
  expect(headers).toMatchObject({
    "cache-control": "no-store",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
  });
  expect(headers).not.toHaveProperty("strict-transport-security");

  const status = async (path: string, data: string): Promise<number> => (await request.post(path, { data })).status();
  expect(await status("/console/keys/revoke", "id=seven")).toBe(422);
  expect(await status("/console/keys/revoke", "id=7")).toBe(404);
  expect(await status("/console/keys/create", "name=%00&scopes[]=users:read")).toBe(422);
  expect(await status("/console/audit/list", "cursor=nonsense")).toBe(400);
  expect(await status("/console/nothing", "")).toBe(404);
  expect(await status("/console/keys/create", `name=${"x".repeat(2 * 1024 * 1024)}`)).toBe(413);
});

test.describe("behind HTTPS", () => {
  test.use({ signedIn: false, serverOptions: { variables: { FANFARE_PUBLIC_URL: "https://fanfare.example" } } });

  test("cookies are secure, and only the public origin may post", async ({ request, server }) => {
    const token = new URL(server.setupLink).searchParams.get("token") ?? "";
    const answer = await request.post("/console/join", { form: { ...admin, token, time_zone: "UTC" } });
    expect(answer.headers()["strict-transport-security"]).toBe("max-age=31536000");
    const cookies = (answer.headers()["set-cookie"] ?? "").split("\n").sort();
    expect(cookies).toEqual([
      expect.stringMatching(/^__Host-fanfare_browser=[^;]+; HttpOnly; SameSite=Lax; Secure; Path=\/; Max-Age=\d+$/),
      expect.stringMatching(/^__Host-fanfare_session=[^;]+; HttpOnly; SameSite=Lax; Secure; Path=\/; Max-Age=\d+$/),
    ]);

    const cookie = cookies[1]?.split(";")[0] ?? "";
    const status = async (headers: Record<string, string>): Promise<number> =>
      (await request.post("/console/account/read", { headers })).status();
    expect(await status({ cookie, origin: "https://fanfare.example" })).toBe(200);
    expect(await status({ cookie, origin: server.url })).toBe(403);
    expect(await status({ cookie: cookie.replace("__Host-", "") })).toBe(401);
  });
});
