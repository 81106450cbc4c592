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
  const [before] = await context.cookies();
  for (const next of ["//other.example", "/\\other.example", "/\t/other.example", "https://other.example"]) {
    const answer = await context.request.post("/console/sign-in", { form: { ...admin, next } });
    expect(answer.headers().location).toBe("/");
    const detour = await context.request.get("/sign-in", { params: { next }, maxRedirects: 0 });
    expect(detour.headers().location).toBe("/");
  }
  const [after] = await context.cookies();
  expect(after?.value).not.toBe(before?.value);
});

test("pages have a strict policy, and bad input gets a 4xx", async ({ context: { request } }) => {
  const policy = async (): Promise<string> => (await request.get("/")).headers()["content-security-policy"] ?? "";
  expect(await policy()).toMatch(/default-src 'none'.*script-src 'nonce-/);
  expect(await policy()).not.toContain("unsafe-inline");
  expect(await policy()).not.toBe(await policy());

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

  test("the session cookie is secure", async ({ request, server }) => {
    const token = new URL(server.setupLink).searchParams.get("token") ?? "";
    const answer = await request.post("/console/join", { form: { ...admin, token, time_zone: "UTC" } });
    expect(answer.headers()["set-cookie"]).toMatch(/^__Host-fanfare_session=.*; Secure/);
  });
});
