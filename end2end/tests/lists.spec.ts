import type { Page } from "@playwright/test";
import { expect, open, test } from "../support";
import { PHONE } from "../support/pages";
import { submitDialog } from "../support/rankings";

test("a dialog that is opened just before a refresh stays with its row, or closes", async ({ page, api }) => {
  for (const board of ["alpha", "bravo", "charlie", "echo"]) {
    await api.put(`/v1/boards/${board}`, { time_zone: "UTC" });
  }
  await open(page, "/rankings/boards");
  const row = (board: string) => page.getByRole("row", { name: board, includeHidden: true });
  const deleteAndOpen = async (deleted: string, opened: string, verb: string): Promise<void> => {
    const refresh = new Promise<() => Promise<void>>((held) => {
      page.route("/console/rankings/boards", (route) => held(() => route.continue()), { times: 1 });
    });
    await row(deleted).getByRole("button", { name: "Delete" }).click();
    await submitDialog(page, "Delete");
    await row(opened).getByRole("button", { name: verb }).click();
    await expect(page.getByRole("dialog")).toContainText(opened);
    await (await refresh)();
    await expect(row(deleted)).toHaveCount(0);
  };

  // "charlie" moves up into the place of "bravo".
  await deleteAndOpen("alpha", "bravo", "Delete");
  await expect(page.getByRole("dialog")).toBeHidden();

  await deleteAndOpen("charlie", "bravo", "Edit");
  await submitDialog(page, "Save", { Category: "kitchen" });
  await expect(row("bravo")).toContainText("kitchen");
  await expect(row("echo")).not.toContainText("kitchen");
});

test("the pager goes back as well as forth, also from a pasted link", async ({ page, api }) => {
  await api.post("/v1/users", { users: Array.from({ length: 65 }, (_, number) => ({ id: `user-${100 + number}` })) });
  const pager = page.getByRole("navigation", { name: "Pages" });
  const turn = async (link: string, number: number, first: string): Promise<void> => {
    await pager.getByRole("link", { name: link }).click();
    await expect(pager).toContainText(`Page ${number}`);
    await expect(page.getByRole("row").nth(1)).toContainText(first);
  };
  await open(page, "/users");
  await expect(pager.getByRole("link")).toHaveText(["Next"]);
  await turn("Next", 2, "user-144");
  await turn("Next", 3, "user-124");
  await turn("Next", 4, "user-104");
  await open(page, page.url());
  await expect(pager.getByRole("link")).toHaveText(["First", "Previous"]);
  await turn("Previous", 3, "user-124");
  await turn("Previous", 2, "user-144");
  await turn("Previous", 1, "user-164");
  await expect(page).toHaveURL("/users");
});

test.describe("on a phone", () => {
  test.use({ viewport: PHONE });

  async function expectCurrentInView(page: Page, row: string): Promise<void> {
    const current = page.getByRole("navigation", { name: row, exact: true }).locator("[aria-current]");
    await expect(current).toBeInViewport({ ratio: 0.95 });
  }

  test("rows of tabs scroll to the current one", async ({ page }) => {
    await open(page, "/mail/settings");
    await expectCurrentInView(page, "Mail");
    for (const [words, row] of [
      ["boards and metrics", "Rankings"],
      ["audit", "Main"],
    ] as const) {
      await page.keyboard.press("Control+k");
      await page.keyboard.type(`${words}\n`);
      await expect(page).toHaveTitle(new RegExp(words, "i"));
      await expectCurrentInView(page, row);
    }
  });
});
