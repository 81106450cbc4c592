import type { Api } from "./api";
import { sale, send, views } from "./rankings";

/** Markup, a word that cannot break, Korean, and a mark that turns the rest of the line around. */
export const HOSTILE = `<img src=x id=injected>"'&amp; ${"W".repeat(60)} 아주아주긴이름입니다 \u202eevil`;
/** Of a user, a post, a product, a reward item and a board. */
export const HOSTILE_ID = `<i>/?#&${"w".repeat(70)}`;

/** Something of each kind, whose every text is hostile. The first broadcast is claimed, and the second awaits approval. */
export async function fillWithHostileText(api: Api): Promise<void> {
  const [id, inPath, text] = [HOSTILE_ID, encodeURIComponent(HOSTILE_ID), HOSTILE];
  const [friend, leaver] = [`${id}-friend`, `${id}-leaver`];
  const users = [id, friend, leaver].map((id) => ({ id, name: text, attributes: { [text]: text } }));
  await api.post("/v1/users", { users });
  await api.patch("/v1/settings/feed", { vip_threshold: 1 });
  const follows = [
    { follower: id, followee: friend },
    { follower: friend, followee: id },
  ];
  await api.post("/v1/follows", { follows });
  await api.post("/v1/posts", { id, author: id, body: text.repeat(3), data: { text } });
  await api.post("/v1/posts", { author: friend, body: text });
  await api.delete(`/v1/users/${encodeURIComponent(leaver)}`);

  await api.put(`/v1/reward-items/${inPath}`, { name: text.slice(0, 90), max_per_mail: 1e9, approval_above: 5e8 });
  const mail = (quantity: number) => ({
    title: text,
    content: text.repeat(3),
    actions: [{ type: "reward", item: id, quantity }],
  });
  await api.post("/v1/broadcasts", { ...mail(123_456_789), translations: { ko: { title: text, content: text } } });
  await api.post("/v1/broadcasts", mail(987_654_321));
  await api.post(`/v1/users/${inPath}/mail`, mail(1));
  await api.post(`/v1/users/${inPath}/mail/claim-all`);

  await api.post("/v1/products", { products: [{ id, name: text, brand: text, category: text }] });
  await api.put(`/v1/boards/${inPath}`, { time_zone: "America/Argentina/ComodRivadavia", category: text });
  await send(api, [...views(id, 3), sale(id, "987654321.99"), { type: text, product: id }]);
  await api.post("/v1/boards/default/weights", { weights: { views: 123456.789 }, note: text });
  await api.post("/v1/boards/default/rules", { kind: "pin", product: id, position: 1, note: text });
  const [from, to] = [new Date(Date.now() - 36e5), new Date(Date.now() + 36e5)];
  await api.post("/v1/corrections", { product: id, metric: "views", from, to, factor: 2, note: text });
  await api.settle();
}
