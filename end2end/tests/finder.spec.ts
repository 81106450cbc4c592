import type { Page } from "@playwright/test";
import { call, expect, hydrated, inspect, open, test } from "../support";
import { openGame, publish } from "../support/mail";

async function find(page: Page, words: string): Promise<void> {
  await page.keyboard.press("Control+k");
  await page.keyboard.type(words);
}

test("Ctrl-K lists pages, users, products and mail, as far as the role may see", async ({ page, api, signInAs }) => {
  await openGame(api);
  await api.post("/v1/users", { users: [{ id: "100%25", name: "Reward Hunter" }] });
  await api.post("/v1/products", { products: [{ id: "card", name: "Reward <b>card", brand: "Lumen" }] });
  await publish(api, "A reward for all", 5);
  const options = (of: Page) => of.getByRole("dialog", { name: "Find" }).getByRole("option");

  await open(page, "/");
  await find(page, "reward");
  await expect(options(page)).toHaveText([
    /Reward items Mail\s*Page/,
    /Reward Hunter 100%25\s*User/,
    /Reward <b>card Lumen · card\s*Product/,
    /A reward for all Live\s*Broadcast/,
    "Search Rankings for “reward”",
    "Search Mail for “reward”",
    "Search Users for “reward”",
  ]);
  await inspect(page, "finder");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "Enter"]) {
    await page.keyboard.press(key);
  }
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Reward <b>card");

  // Enter comes before the answer, while what "ann" found is still listed.
  await find(page, "ann");
  await expect(options(page).first()).toContainText("Ann");
  await page.getByRole("combobox", { name: "Find" }).fill("100%25");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Reward Hunter");
  await expect(page).toHaveURL("/users/100%2525");
  await hydrated(page);

  await find(page, "approvals");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/mail/approvals");

  const viewer = await signInAs("viewer");
  expect(await call(viewer.request, "search", { words: "reward" })).toMatchObject({
    users: [],
    products: [{ id: "card" }],
    broadcasts: [{ title: "A reward for all" }],
  });
  await open(viewer, "/");
  await find(viewer, "approvals");
  await expect(viewer.getByText("Nothing has this name or id.")).toBeVisible();
  await expect(options(viewer)).toHaveText(["Search Rankings for “approvals”", "Search Mail for “approvals”"]);
});
