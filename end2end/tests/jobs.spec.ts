import type { Locator, Page } from "@playwright/test";
import { type Api, expect, inspect, open, test } from "../support";
import { sql } from "../support/database";
import type { Server } from "../support/server";

const row = (page: Page, table: string, name: string | RegExp): Locator =>
  page.getByRole("table", { name: table }).getByRole("row", { name });
const button = (within: Locator, name: string): Locator => within.getByRole("button", { name, exact: true });

/** Makes recomputes and the intake of events fail, until `mend`. */
function spoil(server: Server): void {
  sql(
    server,
    `create function spoil() returns trigger language plpgsql as $$ begin raise 'out of <b>luck</b>'; end $$;
     create trigger spoil before update on recomputes for each row execute function spoil();
     create trigger spoil before insert on ranking_log for each row execute function spoil();`,
  );
}

function mend(server: Server): void {
  sql(server, "drop function spoil cascade");
}

function recompute(api: Api): Promise<unknown> {
  return api.post("/v1/boards/default/recomputes", { from: "2024-01-01" });
}

test("a purge shows its progress, is paused and resumed, and says why it cannot be cancelled", async ({
  page,
  api,
}) => {
  const fans = Array.from({ length: 400 }, (_, number) => `fan${number}`);
  await api.post("/v1/users", { users: ["leaver", ...fans].map((id) => ({ id })) });
  await api.post("/v1/follows", { follows: fans.map((follower) => ({ follower, followee: "leaver" })) });
  await api.patch("/v1/settings/feed", { cleanup_rows_per_second: 2 });
  await open(page, "/jobs");
  await expect(page.getByText("No long tasks yet")).toBeVisible();
  await api.delete("/v1/users/leaver?grace_seconds=0");

  const purge = row(page, "Long tasks", "deleted account");
  await expect(purge).toContainText(/ left.*of 400.*\/s/s);
  await expect(button(purge, "Cancel")).toBeDisabled();
  await expect(button(purge, "Cancel")).toHaveAttribute("title", /half removed/);
  await inspect(page, "jobs");
  await button(purge, "Pause").click();
  await expect(purge).toContainText("Paused");
  await api.settle();

  await open(page, "/");
  await page.getByRole("link", { name: "Paused tasks" }).click();
  await expect(page).toHaveURL("/jobs?tasks=unfinished");
  await api.patch("/v1/settings/feed", { cleanup_rows_per_second: 5000 });
  await button(purge, "Resume").click();
  await expect(page.getByText("No unfinished tasks")).toBeVisible();
  await page.getByRole("link", { name: "All", exact: true }).click();
  await expect(purge).toContainText("Finished");
  await expect(purge.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "100");
});

test("failures show with their errors until they are cured, and a missing worker is plain", async ({
  page,
  api,
  server,
}) => {
  spoil(server);
  await recompute(api);
  await api.post("/v1/events", { events: [{ id: "1", type: "PRODUCT_VIEWED", product: "hat" }] });
  // After its next failure the job is not tried again by itself.
  const giveUp = "update graphile_worker._private_jobs set max_attempts = attempts + 1, run_at = now()";
  sql(server, giveUp);
  await open(page, "/");
  await expect(page.getByRole("link", { name: "Failing: Events to rank" })).toBeVisible();
  await page.getByRole("link", { name: "Failed jobs" }).click();

  const [job, follower] = [row(page, "Failed jobs", "Recompute"), row(page, "Continuous work", "Events to rank")];
  await expect(job).toContainText(/rankings\s*error returned from database: out of <b>luck<\/b>.*Only by hand/s);
  await expect(follower).toContainText(/out of <b>luck<\/b>.*Failing/s);
  await inspect(page, "jobs-failing");
  mend(server);
  await button(job, "Retry").click();
  await expect(row(page, "Long tasks", "Recompute")).toContainText("Finished");
  await expect(follower).toContainText(/Last error.*Caught up/s);

  sql(server, "update processes set role = 'web'");
  await expect(page.getByRole("alert")).toContainText("No worker is running");
  await open(page, "/");
  await expect(page.getByRole("alert")).toContainText("No worker is running");
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("work is paused, resumed and cancelled, and the audit log says by whom", async ({ page, api, server }) => {
    spoil(server);
    await recompute(api);
    await page.goto("/jobs");
    await expect(button(row(page, "Continuous work", "Scheduled mail"), "Pause")).toHaveAttribute("title", /Recall/);
    const fanOuts = row(page, "Continuous work", "Fan-outs");
    await button(fanOuts, "Pause").click();
    await expect(fanOuts).toContainText(/Paused.*Test Admin/s);
    await button(fanOuts, "Resume").click();
    await expect(fanOuts).toContainText("Caught up");

    await button(row(page, "Long tasks", "Recompute"), "Cancel").click();
    await button(page.getByRole("dialog", { name: /Recompute of rankings.*default/ }), "Cancel the task").click();
    await api.settle();
    await page.goto("/jobs");
    await expect(row(page, "Long tasks", "Recompute")).toContainText("Cancelled");

    await page.goto("/audit");
    for (const name of [/Paused continuous work/, /Resumed continuous work/, /Cancelled a task/]) {
      await expect(page.getByRole("row", { name })).toContainText("Test Admin");
    }
  });
});
