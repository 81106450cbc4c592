import type { Page } from "@playwright/test";
import type { Api } from "./api";

export interface Broadcast {
  id: string;
  index: number | null;
  status: string;
  [field: string]: unknown;
}

/** Three players, and gems that need approval above 500. */
export async function openGame(api: Api): Promise<void> {
  await api.post("/v1/users", {
    users: [
      { id: "ann", name: "Ann", attributes: { level: 30 } },
      { id: "bo", name: "보라", locale: "ko-KR", attributes: { level: 3 } },
      { id: "007" },
    ],
  });
  await api.put("/v1/reward-items/gem", { name: "Gem", icon: "gem", max_per_mail: 1000, approval_above: 500 });
}

export function publish(api: Api, title: string, gems: number, fields: object = {}): Promise<Broadcast> {
  const actions = [{ type: "reward", item: "gem", quantity: gems }];
  return api.post("/v1/broadcasts", { title, content: "Thank you.", actions, ...fields });
}

export async function titles(api: Api, user: string): Promise<string[]> {
  const page = await api.get<{ items: { title: string }[] }>(`/v1/users/${user}/mail`);
  return page.items.map((mail) => mail.title);
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Types into the field of this label that is in view. */
export function type(page: Page, label: string, text: string): Promise<void> {
  return page.getByLabel(label, { exact: true }).filter({ visible: true }).fill(text);
}
