import { type Api, expect, inspect, open, test } from "../support";
import { openGame, press, type } from "../support/mail";

/** "reader" follows a friend and a VIP, and has read their feed before these posted. */
async function fill(api: Api): Promise<void> {
  const fans = Array.from({ length: 40 }, (_, number) => `fan${number}`);
  const named = { reader: "Mia Chen", friend: "김서연", star: "Raid Radar", stranger: "Omar Haddad" };
  await api.post("/v1/users", {
    users: [
      ...fans.map((id) => ({ id })),
      ...Object.entries(named).map(([id, name]) => ({ id, name, locale: "en", attributes: { level: 42 } })),
    ],
  });
  await api.patch("/v1/settings/feed", { vip_threshold: 30 });
  await api.post("/v1/follows", {
    follows: [
      ...[...fans, "reader"].map((follower) => ({ follower, followee: "star" })),
      ...[...fans.slice(0, 11), "reader"].map((follower) => ({ follower, followee: "friend" })),
    ],
  });
  await api.post("/v1/posts", { id: "old", author: "friend", body: "잿불 요새 드디어 클리어했어요!" });
  await api.settle();
  await api.get("/v1/users/reader/feed");
  await api.post("/v1/posts", { id: "vip", author: "star", body: "A new boss is up.", data: { boss: "ember" } });
  await api.post("/v1/posts", { id: "new", author: "friend", body: "<b>Two more</b> for tonight?" });
  await api.post("/v1/posts", { id: "foreign", author: "stranger", body: "Nobody follows me." });
  await api.settle();
}

test("support finds a user, watches their feed and leaves a note", async ({ api, signInAs }) => {
  await fill(api);
  const page = await signInAs("support");
  await open(page, "/users");
  await page.getByLabel("Id or name").fill("nobody");
  await page.getByRole("button", { name: "Search", exact: true }).click();
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await page.getByLabel("Id or name").fill("chen");
  await page.getByLabel("Id or name").press("Enter");
  await expect(page.getByRole("row")).toHaveCount(2);
  await inspect(page, "users");
  await page.getByRole("link", { name: "Mia Chen" }).click();

  const posts = page.getByRole("article");
  await expect(posts).toHaveText([/Pushed.*<b>Two more<\/b>/s, /Pulled.*A new boss/s, /From storage.*잿불/s]);
  await expect(page.getByRole("button", { name: "Delete", exact: true })).toBeDisabled();
  await inspect(page, "user-feed");
  await api.post("/v1/posts", { author: "friend", body: "Just now" });
  await expect(posts.first()).toContainText("Just now");

  await page.getByRole("link", { name: "Following" }).click();
  await expect(page.getByRole("table", { name: "Following" }).getByRole("link")).toHaveCount(2);
  await inspect(page, "user-following");
  await page.getByRole("link", { name: "Followers" }).click();
  await expect(page.getByText("No followers yet")).toBeVisible();
  await inspect(page, "user-followers");
  await page.getByRole("link", { name: "Notes" }).click();
  await page.getByLabel("New note").fill("Asked about a missing post.");
  await page.getByRole("button", { name: "Add note" }).click();
  await expect(posts).toHaveText([/Test support.*Asked about a missing post/s]);
  await inspect(page, "user-notes");

  await open(page, "/users/nobody");
  await expect(page.getByText("There is no such user.").filter({ visible: true })).toHaveCount(1);
});

test("support learns why a post does not show, and rebuilds a feed", async ({ api, signInAs }) => {
  await fill(api);
  await api.post("/v1/posts/new/hide");
  const page = await signInAs("support");
  await open(page, "/users/reader/diagnosis");
  const why = page.getByRole("region", { name: "Why (not) this post?" });
  for (const [post, answer] of [
    ["unknown", /There is no such post/],
    ["foreign", /does not follow Omar Haddad/],
    ["new", /the post was hidden by .+ on /],
    ["old", /Shown, at position 2 of the feed/],
  ] as const) {
    await page.getByLabel("Post id").fill(post);
    await page.getByRole("button", { name: "Explain" }).click();
    await expect(why).toContainText(answer);
  }
  const check = page.getByRole("region", { name: "Check this feed" });
  await expect(check).toContainText("The cache is right. Posts compared: 2.");
  await inspect(page, "user-diagnosis");

  await open(page, "/users/fan0/diagnosis");
  await expect(check).toContainText("This feed is not cached");
  await page.getByRole("button", { name: "Rebuild" }).click();
  await expect(check).toContainText("The cache is right.");
});

test("a tombstoned VIP is gone from a preview at once, and can be brought back", async ({ api, signInAs }) => {
  const page = await signInAs("live_ops");
  await fill(api);
  await open(page, "/users/star");
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByRole("dialog", { name: "Delete the account of Raid Radar?" })).toContainText("41 followers");
  await inspect(page, "tombstone-dialog");
  await page.getByRole("button", { name: "Delete account" }).click();
  await expect(page.getByText("7 d of grace left")).toBeVisible();

  await open(page, "/users/reader");
  await expect(page.getByRole("article")).toHaveText([/Two more/, /잿불/]);
  await open(page, "/users/star/posts");
  await expect(page.getByRole("article")).toHaveText([/A new boss/]);
  await inspect(page, "tombstone");
  await page.getByRole("button", { name: "Restore account" }).click();
  await expect(page.getByRole("status")).toHaveText("The account is back.");
  await open(page, "/users/reader");
  await expect(page.getByRole("article")).toHaveCount(3);
});

test("a clean-up is watched, paused, sped up and receipted", async ({ page, api }) => {
  await fill(api);
  await api.patch("/v1/settings/feed", { cleanup_rows_per_second: 1 });
  await open(page, "/users/star");
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await page.getByLabel("Grace time").selectOption("0");
  await page.getByRole("button", { name: "Delete account" }).click();
  await expect(page.getByText(/Cleaning up, \d+ s left/)).toBeVisible();
  await page.getByRole("button", { name: "Pause" }).click();
  await expect(page.getByText("Clean-up paused")).toBeVisible();
  await inspect(page, "deletions");
  await page.getByLabel("Rows per second").fill("5000");
  await page.getByRole("button", { name: "Save rate" }).click();
  await expect(page.getByRole("status")).toHaveText("Saved.");
  await page.getByRole("button", { name: "Resume" }).click();
  await expect(page.getByRole("row", { name: /Receipt 1/ })).toContainText("follows 41, posts 1");
});

test("staff post as an official account, watch it spread, and moderate", async ({ page, api }) => {
  await fill(api);
  await open(page, "/users/friend");
  await expect(page.getByRole("button", { name: "New post" })).toHaveCount(0);
  await page.getByRole("button", { name: "Mark as official" }).click();
  await page.getByRole("button", { name: "New post" }).click();
  await page.getByLabel("Text").fill("Maintenance is over.");
  await page.getByRole("button", { name: "Publish" }).click();
  await expect(page.getByRole("region", { name: "Fan-out" })).toContainText("Pushed to 1 of 12 followers.");
  await page.getByLabel("User id").fill("reader");
  await page.getByRole("button", { name: "Explain" }).click();
  await expect(page.getByText("Shown, at position 1 of the feed.")).toBeVisible();
  await inspect(page, "post");
  await api.get("/v1/users/fan0/feed");
  await page.getByRole("button", { name: "Run the fan-out again" }).click();
  await expect(page.getByRole("region", { name: "Fan-out" })).toContainText("Pushed to 2 of 12 followers.");

  const feedLength = async (): Promise<number> => (await api.get<{ items: [] }>("/v1/users/reader/feed")).items.length;
  await page.getByRole("button", { name: "Hide" }).click();
  await expect(page.getByText(/the post was hidden by Test Admin/).first()).toBeVisible();
  expect(await feedLength()).toBe(3);
  await page.getByRole("button", { name: "Unhide" }).click();
  await expect.poll(feedLength).toBe(4);
  await open(page, "/users/friend");
  await page.getByRole("button", { name: "Suspend" }).click();
  await expect(page.getByRole("button", { name: "Reinstate" })).toBeVisible();
  expect(await feedLength()).toBe(1);
});

test("a threshold is tried before it is set, and overridden for one user", async ({ page, api }) => {
  await fill(api);
  await open(page, "/vips");
  const vips = page.getByRole("region", { name: "Current VIPs" });
  await page.getByLabel("Another value").fill("10");
  await page.getByRole("button", { name: "Try" }).click();
  await expect(page.getByText("It would promote 1 and demote 0.")).toBeVisible();
  await expect(vips.getByRole("link")).toHaveText(["Raid Radar"]);
  await inspect(page, "vips");
  await page.getByRole("button", { name: "Set the threshold to 10" }).click();
  await expect(vips.getByRole("link")).toHaveText(["Raid Radar", "김서연"]);

  await vips.getByRole("button", { name: "Override VIP" }).first().click();
  await page.getByRole("radio", { name: /^Never/ }).check();
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("row", { name: /Raid Radar/ })).toContainText("Never, by override");
  await page
    .getByRole("row", { name: /Raid Radar/ })
    .getByRole("button", { name: "Override VIP" })
    .click();
  await page.getByRole("radio", { name: /^Automatic/ }).check();
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect(vips.getByRole("link")).toHaveCount(2);

  await api.patch("/v1/settings/feed", { cached_posts: 300 });
  await page.getByLabel("Posts per feed").fill("100");
  await page.getByRole("region", { name: "Cached feeds" }).getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("alert")).toContainText("A colleague has changed this");
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("a user is found, noted, sent mail, deleted and restored", async ({ page, api }) => {
    await openGame(api);
    await page.goto("/users");
    await type(page, "Id or name", "an");
    await press(page, "Search");
    await page.getByRole("link", { name: "Ann" }).click();
    await page.getByRole("link", { name: "Notes" }).click();
    await type(page, "New note", "Lost a reward.");
    await press(page, "Add note");
    await expect(page.getByRole("article")).toContainText("Lost a reward.");

    await page.getByRole("link", { name: "Mailbox" }).click();
    await press(page, "Send mail");
    await type(page, "Ticket", "CS-9");
    await type(page, "Title", "Refund");
    await page.getByLabel("Item", { exact: true }).first().selectOption("Gem");
    await page.getByLabel("Quantity").first().fill("40");
    await press(page, "Send");
    await expect(page.getByRole("row", { name: /Refund/ })).toContainText("CS-9");

    await press(page, "Delete");
    await press(page, "Delete account");
    await press(page, "Restore account");
    await expect(page.getByRole("region", { name: "Profile" })).toContainText("Active");
  });
});

test.describe("the demo", () => {
  test.use({ serverOptions: { demo: true } });

  test("has VIPs and full feeds", async ({ page }) => {
    await open(page, "/");
    await expect(page.getByRole("region", { name: "Feeds" })).toContainText("Starfall News");
    await inspect(page, "overview-feeds");
    await open(page, "/vips");
    await expect(page.getByRole("region", { name: "Current VIPs" })).toContainText("Starfall News");
    await open(page, "/users/demo-0007");
    await expect(page.getByRole("article")).toHaveCount(20);
  });
});
