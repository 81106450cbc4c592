import { readFile } from "node:fs/promises";
import { expect, open, test } from "../support";
import { card, daysAgo, rankingRow, sale, send, stockShop, views } from "../support/rankings";

test("the ranking moves as events arrive, and its weights are changed from it", async ({ page, api }) => {
  await open(page, "/rankings");
  await page.getByRole("link", { name: "Last 24 h" }).click();
  await expect(page.getByText("Nothing is ranked in this period")).toBeVisible();

  await stockShop(api);
  await expect(rankingRow(page, 1)).toContainText(/Brass lamp.*6\.00/s);
  await send(api, views("kettle", 30));
  await expect(rankingRow(page, 1)).toContainText(/Copper kettle.*7\.23/s);

  await page.getByRole("link", { name: "Tune weights" }).click();
  await page.getByRole("spinbutton", { name: "Likes" }).fill("3");
  await page.getByRole("link", { name: "Review and apply" }).click();
  await page.getByLabel("Note").fill("Likes matter");
  await page.getByRole("button", { name: "Apply weights" }).click();
  await expect(rankingRow(page, 1)).toContainText(/백자 찻잔.*30\.00/s);
  await expect(page.getByText("Weights version 2")).toBeVisible();
});

test("a past day shows movement, finds any product, explains a score and exports", async ({ page, api }) => {
  await stockShop(api, daysAgo(3));
  await send(api, [sale("kettle", "1000"), ...views("lamp", 10), ...views("newcomer", 9)], daysAgo(2));
  await open(page, "/rankings");
  await page.getByLabel("Date").fill(daysAgo(2));
  await expect(rankingRow(page, 1).getByRole("img", { name: "Up 1" })).toBeVisible();
  await expect(rankingRow(page, 1).getByRole("img", { name: /Sales 4\.84, Carry 0\.42/ })).toBeVisible();
  await expect(rankingRow(page, 2).getByRole("img", { name: "Down 1" })).toBeVisible();
  await expect(rankingRow(page, 3)).toContainText("New");

  await page.getByRole("link", { name: "Previous period" }).click();
  await expect(page.getByLabel("Date")).toHaveValue(daysAgo(3));
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export CSV" }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe(`ranking-daily-${daysAgo(3)}.csv`);
  const lines = (await readFile(await download.path(), "utf8")).split("\r\n");
  expect(lines[0]).toBe("\ufeffrank,product,name,brand,category,pinned,score,carry,views,likes,sales,units");
  expect(lines[3]).toBe("3,'007,백자 찻잔,'=SUM(A1),kitchen,false,2,0,0,10,0,0");
  expect((await fetch(download.url())).status).toBe(401);

  await page.getByLabel("Find a product").fill("wool");
  await page.keyboard.press("Enter");
  await expect(rankingRow(page, 1)).toContainText(/22.*Wool rug/s);
  await page.getByRole("link", { name: "Wool rug" }).click();
  const sum = card(page, "How the score adds up");
  await expect(sum.getByRole("row", { name: "Sales" })).toContainText("ln(1 + 0.1) × 0.70.066717");
  await expect(sum.getByRole("row").last()).toContainText("Score0.066717");
  await expect(card(page, "Rank over time").locator("circle")).toHaveText([/rank 22/]);
  await open(page, `/rankings/products/lamp?at=${daysAgo(2)}`);
  await expect(sum.getByRole("row", { name: "Carry" })).toContainText("6 the day before × 0.10.600000");
});
