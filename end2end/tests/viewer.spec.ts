import { expect, inspect, open, test } from "../support";
import { card, rankingRow } from "../support/rankings";

test.use({ serverOptions: { demo: true } });

test("a viewer reads rankings and broadcasts, changes nothing, and sees no user", async ({ signInAs }) => {
  const page = await signInAs("viewer");
  const navigation = page.getByRole("navigation", { name: "Main" });
  await open(page, "/");
  await expect(card(page, "Today's ranking")).toContainText("Products");
  await expect(navigation).not.toContainText(/Users|VIPs|Audit|Settings/);

  await navigation.getByRole("link", { name: "Rankings" }).click();
  await page.getByRole("link", { name: "Last 24 h" }).click();
  await expect(page).toHaveURL(/last_24h/);
  await expect(rankingRow(page, 25)).toBeVisible();
  await inspect(page, "rankings");
  await rankingRow(page, 1).getByRole("link").click();
  await expect(card(page, "Rank over time")).toBeVisible();
  await expect(page.getByRole("button", { name: "Exclude" })).toHaveAccessibleDescription(
    "The Viewer role may not do this.",
  );
  await inspect(page, "ranking-product");
  await open(page, "/rankings/studio?w.views=0.02&w.sales=2.5");
  await expect(card(page, "Backtest")).toContainText("of 14 days");
  await inspect(page, "ranking-studio");

  await navigation.getByRole("link", { name: "Mail" }).click();
  await page.getByRole("link", { name: "Sorry for the long maintenance" }).click();
  await expect(page.getByRole("button", { name: "Recall" })).toBeDisabled();
  await expect(page.getByRole("button", { name: "Recipients" })).toBeDisabled();
  const recipients = `${page.url()}/recipients.csv`;
  await open(page, "/users/demo-0007");
  await expect(page.getByText("Your role cannot see this").filter({ visible: true })).toHaveCount(1);

  const multipart = { file: { name: "ids.txt", mimeType: "text/plain", buffer: Buffer.from("demo-0007") } };
  const statuses = async (): Promise<number[]> => [
    (await page.request.get(recipients)).status(),
    (await page.request.post("/mail/lists", { multipart })).status(),
  ];
  expect(await statuses()).toEqual([403, 403]);
  await page.context().clearCookies();
  expect(await statuses()).toEqual([401, 401]);
});
