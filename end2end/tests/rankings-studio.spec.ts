import type { Locator, Page } from "@playwright/test";
import { expect, hydrated, inspect, open, test } from "../support";
import { card, daysAgo, rankingRow, sale, send, stockShop, submitDialog } from "../support/rankings";

function leader(page: Page, side: "Current" | "Candidate"): Locator {
  return page.getByRole("list", { name: side }).getByRole("listitem").first();
}

function version(page: Page, number: number): Locator {
  return page.getByRole("listitem", { name: `Version ${number}` });
}

test("dragging re-ranks the candidate, which is explained, backtested and shared", async ({ page, api, signInAs }) => {
  const day = daysAgo(3);
  await stockShop(api, day);
  await send(api, [sale("kettle", "75"), sale("lamp", "25")], daysAgo(2));
  await open(page, `/rankings/studio?at=${day}`);
  await expect(leader(page, "Candidate")).toContainText("Brass lamp");

  const slider = page.getByRole("slider", { name: "Sales" });
  await slider.hover();
  await page.mouse.down();
  await expect(leader(page, "Candidate")).toContainText("Copper kettle");
  await page.mouse.move(900, 400, { steps: 8 });
  await expect(leader(page, "Candidate")).toContainText("24.08");
  await page.mouse.up();
  await expect(page.getByRole("spinbutton", { name: "Sales" })).toHaveValue("5");
  await expect(page).toHaveURL(/w\.sales=5/);

  await expect(leader(page, "Current")).toContainText(/Brass lamp.*6\.00/s);
  await expect(card(page, "Risers").getByRole("listitem")).toHaveText([/Copper kettle\s*2 → 1/]);
  await expect(card(page, "Fallers").getByRole("listitem")).toHaveText([/Brass lamp\s*1 → 2/, /plain-4\s*19 → 20/]);
  await expect(card(page, "Entries").getByRole("listitem")).toHaveText([/Wool rug\s*22 → 19/]);
  await expect(card(page, "Exits").getByRole("listitem")).toHaveText([/plain-3\s*20 → 21/]);
  // 3.23 of 30.93 points, and 23.55 of 50.95.
  await expect(page.getByRole("group", { name: "Current" })).toContainText("Sales 10.4%");
  await expect(page.getByRole("group", { name: "Candidate" })).toContainText("Sales 46.2%");

  await page.getByLabel("First day").fill(day);
  await page.getByLabel("Size of the top").fill("1");
  await page.getByRole("button", { name: "Run backtest" }).click();
  await expect(card(page, "Backtest")).toContainText(/In force\s*25%.*Candidate\s*75%.*\+50 pp/s);

  const colleague = await signInAs("viewer");
  await open(colleague, await card(page, "Link to this candidate").locator("code").innerText());
  await expect(leader(colleague, "Candidate")).toContainText(/Copper kettle.*24\.08/s);
  await colleague.getByRole("link", { name: "Review and apply" }).click();
  await expect(colleague.getByRole("button", { name: "Apply weights" })).toBeDisabled();

  await page.getByRole("spinbutton", { name: "Views" }).fill("-1");
  await expect(page.getByRole("alert")).toHaveText("Give a number from 0 to 1,000,000.");
  await page.getByRole("link", { name: "Reset to version 1" }).click();
  await expect(leader(page, "Candidate")).toContainText("Brass lamp");
  await expect(page.getByRole("spinbutton", { name: "Sales" })).toHaveValue("0.7");
});

test("product applies weights after a look at the periods, rolls back, and recomputes", async ({ api, signInAs }) => {
  const page = await signInAs("product");
  const day = daysAgo(3);
  await stockShop(api, day);
  await open(page, "/rankings/studio/apply?w.sales=5");
  await expect(card(page, "Difference").getByRole("row", { name: "Sales" })).toHaveText(/0\.7\s*5/);
  await page.getByLabel("Also recompute from").fill(day);
  await expect(card(page, "Periods that change").getByRole("row", { name: /^Day/ })).toContainText("3, since");
  await page.getByLabel("Note").fill("Favour what sells");
  await inspect(page, "ranking-apply");
  await page.getByRole("button", { name: "Apply weights" }).click();
  await expect(version(page, 2)).toContainText(/In force.*Test product.*Favour what sells.*Sales 0\.7 → 5/s);
  await expect(card(page, "Recomputes")).toContainText("Done");

  await version(page, 1).getByRole("button", { name: "Roll back" }).click();
  await expect(version(page, 3)).toContainText(/In force.*Rolled back to version 1.*Sales 5 → 0\.7/s);
  await card(page, "Difference").getByLabel("From").selectOption("1");
  await expect(card(page, "Difference").getByRole("row", { name: "Sales" })).toHaveText(/0\.7\s*0\.7/);
  await inspect(page, "ranking-versions");

  await open(page, `/rankings?at=${day}`);
  await expect(rankingRow(page, 1)).toContainText("Copper kettle");
  await page.getByRole("link", { name: "See it under today's weights" }).click();
  await expect(rankingRow(page, 1)).toContainText("Brass lamp");
  await page.getByRole("link", { name: "See it as it is" }).click();
  await expect(rankingRow(page, 1)).toContainText("Copper kettle");

  await page.getByRole("link", { name: "Versions" }).click();
  await page.getByRole("button", { name: "Recompute" }).click();
  await submitDialog(page, "Recompute", { "First day": day });
  await api.settle();
  await open(page, `/rankings?at=${day}`);
  await expect(rankingRow(page, 1)).toContainText("Brass lamp");
});

test.describe("in Seoul", () => {
  test.use({ installationZone: "Asia/Seoul" });

  test("a version is scheduled for a sale, never over a colleague's, and called off", async ({ page, api }) => {
    await open(page, "/rankings/studio/apply?w.sales=5");
    await api.post("/v1/boards/default/weights", { weights: { views: 1 } });
    await page.getByRole("button", { name: "Apply weights" }).click();
    await expect(page.getByRole("alert")).toContainText("A colleague has changed or created this");

    await page.reload();
    await hydrated(page);
    await page.getByLabel("Starts").fill(`${daysAgo(-3)}T18:00`);
    await page.getByLabel("Ends").fill(`${daysAgo(-2)}T18:00`);
    await page.getByRole("button", { name: "Apply weights" }).click();
    await expect(page.getByLabel("Ends")).toHaveAccessibleDescription("The end must lie after the start.");
    await page.getByLabel("Ends").fill(`${daysAgo(-5)}T18:00`);
    await page.getByRole("button", { name: "Apply weights" }).click();
    await expect(version(page, 3)).toContainText(/Scheduled.*Starts.*18:00 KST.*09:00 UTC.*Ends/s);

    await version(page, 3).getByRole("button", { name: "Call off" }).click();
    await submitDialog(page, "Call off");
    await expect(version(page, 3)).toContainText("Ended");
    await expect(version(page, 2)).toContainText("In force");
  });
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("weights are compared and applied, and a product is pinned", async ({ page, api }) => {
    await stockShop(api);
    await page.goto("/rankings/studio?period=last_24h");
    await page.getByRole("spinbutton", { name: "Sales" }).fill("5");
    await page.keyboard.press("Enter");
    await expect(leader(page, "Candidate")).toContainText("Copper kettle");
    await page.getByRole("link", { name: "Review and apply" }).click();
    await page.getByRole("button", { name: "Apply weights" }).click();
    await expect(page.getByText("Weights version 2")).toBeVisible();

    await page.getByRole("link", { name: "Pins and exclusions" }).click();
    await page.getByRole("button", { name: "Pin" }).click();
    await submitDialog(page, "Pin", { "Product id": "rug", Position: "1" });
    await expect(page.getByRole("row", { name: "Wool rug" })).toContainText("Pinned at 1");
  });
});
