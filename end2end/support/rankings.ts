import { randomUUID } from "node:crypto";
import { expect, type Locator, type Page } from "@playwright/test";
import type { Api } from "./api";

export interface ShopEvent {
  type: string;
  product: string;
  price?: string;
}

/** A date in UTC, which is the zone of a test's default board. */
export function daysAgo(days: number): string {
  return new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
}

export function views(product: string, count: number): ShopEvent[] {
  return Array.from({ length: count }, () => ({ type: "PRODUCT_VIEWED", product }));
}

export function sale(product: string, price: string): ShopEvent {
  return { type: "PAYMENT_SUCCEEDED", product, price };
}

/** At noon of `date`, or now. */
export async function send(api: Api, events: ShopEvent[], date?: string): Promise<void> {
  const occurred_at = date && `${date}T12:00:00Z`;
  await api.post("/v1/events", { events: events.map((event) => ({ id: randomUUID(), occurred_at, ...event })) });
  await api.settle();
}

/**
 * Under the default weights: the lamp (6.00, by views), the kettle (4.23, mostly by a sale), the cup (2.00, by likes),
 * `plain-19` down to `plain-2` (a tenth of their number), and 22nd the rug (0.07, by a tiny sale).
 */
export async function stockShop(api: Api, date?: string): Promise<void> {
  const products = [
    { id: "lamp", name: "Brass lamp", brand: "Lumen", category: "living" },
    { id: "kettle", name: "Copper kettle", brand: "Hearth", category: "kitchen" },
    { id: "007", name: "백자 찻잔", brand: "=SUM(A1)", category: "kitchen" },
    { id: "rug", name: "Wool rug", category: "living" },
  ];
  await api.post("/v1/products", { products });
  const likes = Array.from({ length: 10 }, () => ({ type: "PRODUCT_LIKED", product: "007" }));
  const plain = Array.from({ length: 18 }, (_, index) => views(`plain-${index + 2}`, index + 2)).flat();
  const sales = [sale("kettle", "100"), sale("rug", "0.1")];
  await send(api, [...views("lamp", 60), ...views("kettle", 10), ...likes, ...plain, ...sales], date);
}

export function rankingRow(page: Page, place: number): Locator {
  return page.getByRole("table", { name: "Ranking", exact: true }).getByRole("row").nth(place);
}

export function card(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

/** Fills in the open dialog by the labels' beginnings, and sends it. */
export async function submitDialog(page: Page, verb: string, fields: Record<string, string> = {}): Promise<void> {
  const dialog = page.getByRole("dialog");
  for (const [label, value] of Object.entries(fields)) {
    await dialog.getByLabel(new RegExp(`^${label}`)).fill(value);
  }
  await dialog.getByRole("button", { name: verb, exact: true }).click();
  await expect(dialog).toBeHidden();
}
