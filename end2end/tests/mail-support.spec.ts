import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { expect, inspect, open, test } from "../support";
import { openGame, press, publish, titles, type } from "../support/mail";

test("support explains a missing mail, grants, takes back and reissues", async ({ api, signInAs }) => {
  await openGame(api);
  await publish(api, "For veterans", 10, { audience: { attributes: [{ name: "level", at_least: 20 }] } });
  const actions = [{ type: "reward", item: "gem", quantity: 40 }];
  const times = { sent_at: new Date(Date.now() - 9e8), expires_at: new Date(Date.now() - 9e7) };
  await api.post("/v1/mail/import", {
    mail: [{ id: "old", user: "bo", title: "Missed", content: "", actions, ...times }],
  });

  const page = await signInAs("support");
  await open(page, "/users/bo");
  await page.getByRole("link", { name: "Mailbox" }).click();
  const why = page.getByRole("region", { name: "Why didn't they get it?" });
  await why.getByLabel("Broadcast").selectOption({ index: 1 });
  await expect(why).toContainText("The rule is “level ≥ 20”, and their value was 3.");

  const grant = async (title: string, gems: string): Promise<void> => {
    await type(page, "Ticket", "CS-7");
    await type(page, "Title", title);
    await page.getByLabel("Item", { exact: true }).selectOption("Gem");
    await type(page, "Quantity", gems);
    await press(page, "Send");
  };
  await press(page, "Send mail");
  await grant("Refund", "400");
  await expect(page.getByRole("row", { name: /Refund/ })).toContainText("CS-7");
  await press(page, "Send mail");
  await expect(page.getByRole("dialog")).toContainText(/given rewards before:\s*Gem × 400/);
  await grant("Again", "400");
  await expect(page.getByRole("alert")).toContainText("daily cap");
  await inspect(page, "mail-grant");
  await grant("Large", "800");
  await expect(page.getByText("once a second person approves it")).toBeVisible();
  await expect(page.getByRole("row", { name: /Large/ })).toContainText("Awaiting approval");

  await page
    .getByRole("row", { name: /Refund/ })
    .getByRole("button", { name: "Take back" })
    .click();
  await press(page, "Take it back");
  await expect(page.getByRole("row", { name: /Refund/ })).toContainText("Taken back");
  await press(page, "Reissue");
  await type(page, "Ticket", "CS-8");
  await press(page, "Reissue it");
  await expect(page.getByRole("button", { name: "Reissue", exact: true })).toHaveCount(0);
  await expect(page.getByRole("region", { name: "As they see it" })).toContainText("Missed");
  await inspect(page, "mail-mailbox");

  const approver = await signInAs("live_ops");
  await open(approver, "/mail/approvals");
  await press(approver, "Approve");
  await press(approver, "Approve and send");
  await expect(approver.getByText("Nothing here")).toBeVisible();
  expect(await titles(api, "bo")).toEqual(["Large", "Missed"]);
});

test("the makers' library verifies each claim, also after the secret is renewed", async ({ page, api }) => {
  const calls: { body: string; headers: Record<string, string> }[] = [];
  const game = createServer(async (request, response) => {
    calls.push({ body: await text(request), headers: request.headers as Record<string, string> });
    response.writeHead(204).end();
  });
  await once(game.listen(0, "127.0.0.1").unref(), "listening");
  const verified = async (secret: string, number: number): Promise<unknown> => {
    await expect.poll(() => calls.length).toBeGreaterThan(number);
    return new Webhook(secret).verify(calls[number]?.body ?? "", calls[number]?.headers ?? {});
  };

  await openGame(api);
  await open(page, "/mail/webhook");
  await expect(page.getByRole("button", { name: /^Retry/ })).toHaveAccessibleDescription(
    "Set the claim webhook first.",
  );
  await page.getByRole("link", { name: "Mail settings" }).first().click();
  await type(page, "Claim webhook", `http://127.0.0.1:${(game.address() as AddressInfo).port}/claims`);
  await press(page, "Save settings");
  await expect(page.getByRole("status")).toHaveText("Saved.");
  await inspect(page, "mail-settings");
  const secret = (await page.locator("pre").textContent()) ?? "";
  const { id } = await publish(api, "선물", 25);
  const claim = await api.post<object>("/v1/users/bo/mail/common0/claim");
  expect(await verified(secret, 0)).toMatchObject({ type: "mail.claimed", data: { ...claim, user: "bo" } });

  await press(page, "Renew");
  await press(page, "Renew secret");
  await expect(page.locator("pre")).not.toHaveText(secret);
  const renewed = (await page.locator("pre").textContent()) ?? "";
  await expect(verified(renewed, 0)).rejects.toThrow();
  await page.getByRole("link", { name: "Webhook log" }).click();
  await expect(page.getByRole("row", { name: /bo/ })).toContainText("took it");
  await inspect(page, "mail-webhook");
  await page.getByRole("row", { name: /bo/ }).getByRole("button", { name: "Replay" }).click();
  expect(await verified(renewed, 1)).toEqual(await verified(secret, 1));

  await open(page, `/users/bo/mailbox?broadcast=${id}`);
  await expect(page.getByText(/They claimed it on .* webhook/)).toBeVisible();
  game.close();
});

test("an admin sets up items, test users and emergency approval", async ({ page, api }) => {
  await openGame(api);
  await open(page, "/mail/rewards");
  await press(page, "New item");
  await type(page, "Id", "gold");
  await type(page, "Name", "Gold");
  await type(page, "Cap per mail", "1.000");
  await press(page, "Save item");
  await expect(page.getByRole("alert")).toHaveText("Type a whole number, in digits alone.");
  await type(page, "Cap per mail", "50000");
  await press(page, "Save item");
  await expect(page.getByRole("row", { name: /Gold/ })).toContainText("50,000");
  await inspect(page, "mail-rewards");

  await page.getByRole("link", { name: "Mail settings" }).click();
  await type(page, "Their ids", "007");
  await page.getByLabel("Item", { exact: true }).selectOption("Gem");
  await type(page, "Quantity", "700");
  await press(page, "Save settings");
  await expect(page.getByLabel("Quantity")).toHaveCount(2);

  await open(page, "/mail/new");
  await type(page, "Title", "Urgent");
  await page.getByLabel("Item", { exact: true }).selectOption("Gem");
  await type(page, "Quantity", "600");
  await page.getByRole("radio", { name: "existing accounts only" }).check();
  await press(page, "Save and review");
  await press(page, "Send to test users");
  await expect(page.getByText("Test users who got it: 1.")).toBeVisible();
  expect([await titles(api, "007"), await titles(api, "ann")]).toEqual([["Urgent"], []]);
  await type(page, "Type SEND to confirm", "SEND");
  await press(page, "Request approval");
  await page.getByRole("link", { name: "Review" }).click();
  await press(page, "Emergency approval");
  await type(page, "Reason", "No one else is awake");
  await press(page, "Approve alone");
  await expect(page.getByText("Not yet reviewed.")).toBeVisible();
  expect(await titles(api, "ann")).toEqual(["Urgent"]);
});
