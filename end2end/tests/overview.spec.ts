import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { promisify } from "node:util";
import type { Locator, Page } from "@playwright/test";
import { call, expect, inspect, open, test } from "../support";
import { openGame, press, publish, titles, type } from "../support/mail";
import { photograph } from "../support/pages";

const card = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });
const total = (page: Page, name: string): Locator => page.getByRole("group", { name, exact: true }).locator("strong");

test("the guide's commands, with the scopes that it names, bring the first event, post and mail", async ({
  page,
  api,
}) => {
  await open(page, "/");
  const guide = card(page, "Get started");
  await expect(card(page, "Needs attention")).toContainText("Nothing waits for you");
  await expect(card(page, "Health").getByRole("listitem")).toContainText([
    /Postgres.*Working/s,
    /Redis.*Working/s,
    /Web and worker.*Alive/s,
  ]);
  await inspect(page, "overview-empty");

  const scopes = (await guide.getByText("Give it the scopes").innerText()).match(/\w+:\w+/g) ?? [];
  const fields = Object.fromEntries(scopes.map((scope, index) => [`scopes[${index}]`, scope]));
  const { secret } = await call<{ secret: string }>(page.request, "keys/create", { name: "First", ...fields });
  const commands = await guide.locator("pre").allInnerTexts();
  for (const [index, command] of commands.entries()) {
    await expect(guide.getByText("Done")).toHaveCount(index + 1);
    const env = { PATH: process.env.PATH, FANFARE_API_KEY: secret };
    const { stdout } = await promisify(execFile)("sh", ["-ec", command], { env });
    expect(stdout).not.toContain('"code"');
  }
  await expect(guide).toBeHidden();

  await api.settle();
  expect(await api.get("/v1/boards/default/rankings/last_24h")).toMatchObject({ total: 1 });
  expect(await api.get("/v1/users/first-reader/feed")).toMatchObject({ items: [{ body: "Hello, feed" }] });
  expect(await titles(api, "first-reader")).toEqual(["Welcome"]);
  for (const meter of ["Events", "Posts", "Mail deliveries"]) {
    await expect(total(page, meter)).toHaveText("1");
  }
});

test("what needs a person leads to its cure, and shows only to roles that may go there", async ({
  page,
  api,
  signInAs,
}) => {
  const game = createServer((_, response) => response.writeHead(500).end()).listen(0, "127.0.0.1");
  await once(game, "listening");
  await openGame(api);
  await open(page, "/mail/settings");
  await type(page, "Claim webhook", `http://127.0.0.1:${(game.address() as AddressInfo).port}/claims`);
  await press(page, "Save settings");
  await expect(page.getByRole("status")).toHaveText("Saved.");
  await publish(api, "Small", 5);
  await publish(api, "Large", 900);
  await api.post("/v1/users/ann/mail/common0/claim");
  await api.post("/v1/events", { events: [{ id: "1", type: "CLICKED", product: "hat" }] });

  const cures = [
    [/webhook did not take\s*1/, "/mail/webhook?show=undelivered"],
    [/waits for approval\s*1/, "/mail/approvals"],
    [/Events refused.*1/s, "/rankings/refused"],
  ] as const;
  await open(page, "/");
  for (const [name, href] of cures) {
    await expect(card(page, "Needs attention").getByRole("link", { name })).toHaveAttribute("href", href);
  }
  game.close();

  const viewer = await signInAs("viewer");
  await open(viewer, "/");
  await expect(card(viewer, "Needs attention").getByRole("link")).toHaveText([/Events refused/]);
  await expect(card(viewer, "Get started")).toBeHidden();
});

test.describe("the demo", () => {
  test.use({ serverOptions: { demo: true }, installationZone: "Asia/Seoul" });

  test("has full charts in every range, and an overview that suits each role", async ({ page, signInAs }) => {
    await open(page, "/");
    await expect(page.getByText("Demo data")).toBeVisible();
    await expect(card(page, "Get started")).toBeHidden();
    await expect(card(page, "Recent activity")).toBeVisible();
    await inspect(page, "overview");

    const events = page.getByRole("group", { name: "Events", exact: true });
    await expect(total(page, "Events")).not.toHaveText(await total(page, "Events").innerText());
    for (const [name, range, before] of [
      ["24 hours", "day", "A day before"],
      ["7 days", "week", "A week before"],
    ] as const) {
      await page.getByRole("link", { name, exact: true }).click();
      await expect(page).toHaveURL(`/?range=${range}`);
      await expect(events).toContainText(before);
      const values = await events.locator(".slot .value").allTextContents();
      expect(values.slice(0, -2).filter((value) => value.endsWith(" 0"))).toEqual([]);
    }
    await events.getByRole("img", { name: "Events" }).hover();
    await expect(events.locator(".reading:visible")).toContainText(/\d\d:00 KST.*Events\s+[\d,]+/s);
    await photograph(page, "overview-week");

    const viewer = await signInAs("viewer");
    await open(viewer, "/?range=day");
    await expect(card(viewer, "Feeds")).toContainText("Median fan-out");
    await expect(card(viewer, "Feeds").getByRole("link")).toHaveCount(0);
    await expect(card(viewer, "Recent activity")).toBeHidden();
    await expect(viewer.getByText("Your role cannot see this")).toBeHidden();
    await photograph(viewer, "overview-viewer");
    await viewer.getByRole("link", { name: "See jobs" }).click();
    const pause = viewer.getByRole("row", { name: "Fan-outs" }).getByRole("button", { name: "Pause" });
    await expect(pause).toBeDisabled();
    await expect(pause).toHaveAttribute("title", /Viewer role may not/);

    await call(page.request, "preferences", { language: "ko" });
    await open(page, "/?range=week");
    await expect(page.getByRole("group", { name: "보상 수령" })).toContainText("일주일 전 대비");
    await photograph(page, "overview-korean");
  });
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("the charts are complete, a mistyped range is the hour, and the guide can be hidden", async ({ page }) => {
    await page.goto("/?range=fortnight");
    await expect(page.getByRole("img", { name: "Events, per minute" })).toBeVisible();
    await page.getByRole("link", { name: "7 days" }).click();
    await expect(page.getByRole("img", { name: "Events, per 3 hours" })).toBeVisible();
    await press(page, "Hide");
    await page.getByRole("dialog").getByRole("button", { name: "Hide" }).click();
    await expect(card(page, "Get started")).toBeHidden();
  });
});
