import { expect, inspect, open, test } from "../support";
import { sql } from "../support/database";

// The rows stand for another process's reports: this server knows of no brokers, like any web process.
test("the console shows what workers report on each Kafka topic", async ({ page, server }) => {
  await open(page, "/jobs");
  const table = page.getByRole("table", { name: "Kafka topics" });
  await expect(table).toBeHidden();

  sql(
    server,
    `insert into kafka_topics (name, content, state, waiting, checked_at, paused_at, pause_cause) values
       ('fanfare.events', 'events', 'working', 12345, now() + '1 hour', now() - interval '1 hour', 'long ago'),
       ('shop.public.follows', 'follows', 'working', 70, now() + '1 hour', now() + '1 hour', 'a store is <b>away</b>'),
       ('shop.public.posts', 'posts', 'missing', 0, now() + '1 hour', null, null),
       ('shop.orders', 'events', 'working', 0, now() - interval '5 minutes', null, null),
       ('fanfare.dead-letters', 'dead_letters', 'working', 3, now() + '1 hour', null, null)`,
  );

  await expect(table.getByRole("row")).toHaveText([
    /Topic/,
    /fanfare\.events.*Reading\s*12,345$/,
    /shop\.orders.*No worker/,
    /follows.*Held up.*a store is <b>away<\/b>\s*70$/,
    /posts.*Missing/,
    /dead-letters.*To review.*3$/,
  ]);
  await inspect(page, "jobs-kafka");

  await open(page, "/");
  await expect(page.getByRole("link", { name: /The Kafka topic \S+ is stuck/ })).toHaveCount(3);
  await inspect(page, "overview-kafka");
  await page.getByRole("link", { name: "Refused Kafka messages 3" }).click();
  await expect(table).toBeVisible();
});
