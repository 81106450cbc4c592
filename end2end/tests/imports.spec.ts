import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, inspect, open, test } from "../support";

const ORDERS = [
  "Orders of January",
  "Order;SKU;Paid;Price;Quantity",
  "#1001;00123;01/02/2024 09:30;10,5;2",
  "#1002;<b>hat</b>;02/02/2024 10:00;free;1",
  "#1003;9.91214E+15;03/02/2024 11:00;4;1",
].join("\r\n");

async function upload(page: Page, name: string, content: string | Buffer, kind?: string): Promise<void> {
  if (kind) {
    await page.getByLabel("Content").selectOption(kind);
  }
  await page.getByLabel("File", { exact: true }).setInputFiles({
    name,
    mimeType: "text/csv",
    buffer: Buffer.from(content),
  });
  await page.getByRole("button", { name: "Upload and preview" }).click();
  await expect(page.getByRole("heading", { name, level: 1 })).toBeVisible();
}

/** Chooses a setting in the notice that asks for it. */
async function answer(page: Page, cause: string, label: string, value: string): Promise<void> {
  const notice = page.locator(".notice", { hasText: cause });
  await notice.getByLabel(label).selectOption(value);
  await notice.getByRole("button").click();
  await expect(notice).toBeHidden();
}

async function settleOrders(page: Page): Promise<void> {
  await page.getByLabel("product (required)").selectOption("SKU");
  await page.getByLabel("occurred_at (required)").selectOption("Paid");
  await page.getByLabel("One value for type").fill("purchase");
  await page.getByLabel("One value for type").press("Enter");
  await answer(page, "may have the day or the month first", "Date order", "dmy");
  await answer(page, "has no time zone", "Time zone", "Asia/Seoul");
}

async function downloadRefused(page: Page, link = "Download the refused rows"): Promise<string> {
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: link }).click();
  return readFileSync(await (await downloading).path(), "utf8");
}

function figures(page: Page) {
  return page.locator(".stats .stat-value");
}

test("product settles a file of orders, imports it, mends the refused rows and undoes it", async ({
  api,
  signInAs,
}) => {
  const page = await signInAs("product");
  await open(page, "/imports");
  await expect(page.getByLabel("Content").getByRole("option")).toHaveText([/Events/, /metrics/, /Products/]);
  await inspect(page, "imports-empty");
  await upload(page, "orders.csv", ORDERS, "events");
  await expect(page.getByText("the file has no column type, product, occurred_at")).toBeVisible();
  await expect(page.getByRole("button", { name: "Start the import" })).toBeDisabled();
  await inspect(page, "import-unmapped");

  await settleOrders(page);
  await expect(page.getByRole("table", { name: "Preview" })).toContainText(/00123.*Feb 1, 2024, 00:30:00 UTC.*10\.5/);
  await expect(page.getByRole("table", { name: "Refused rows" })).toContainText("damaged by a spreadsheet");
  await inspect(page, "import-preview");

  await page.getByLabel("Date order").selectOption("mdy");
  await page.getByRole("button", { name: "Start the import" }).click();
  await expect(page.getByRole("alert")).toContainText("Update the preview");
  await page.getByLabel("Date order").selectOption("dmy");
  await page.getByRole("button", { name: "Start the import" }).click();
  await expect(page.getByText("Some rows were refused")).toBeVisible();
  await expect(figures(page)).toHaveText(["1", "0", "2"]);
  await inspect(page, "import-result");

  const refused = await downloadRefused(page);
  expect(refused).toMatch(/^\uFEFFOrder,SKU,Paid,Price,Quantity,fanfare_row,fanfare_cause\r\n#1002,/);
  await upload(page, "mended.csv", refused.replace("free", "7").replace("9.91214E+15", "9912140000000001"));
  await page.getByRole("button", { name: "Start the import" }).click();
  await expect(page.getByText("No row was refused")).toBeVisible();
  const ranked = async () => {
    await api.settle();
    return (await api.get<{ total: number }>("/v1/boards/default/rankings/monthly?at=2024-02-01")).total;
  };
  expect(await ranked()).toBe(3);

  await page.getByRole("main").getByRole("link", { name: "Imports" }).click();
  const counted = page.getByRole("table", { name: "In the rankings" }).getByRole("row", { name: "mended.csv" });
  await counted.getByRole("button", { name: "Undo" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
  await expect(counted).toContainText("Undone");
  expect(await ranked()).toBe(1);
  await inspect(page, "imports-listed");

  const viewer = await signInAs("viewer");
  await open(viewer, "/imports");
  await expect(viewer.getByRole("table", { name: "Uploads" })).toContainText("orders.csv");
  await expect(viewer.getByRole("link", { name: "orders.csv" })).toBeHidden();
  await expect(viewer.getByRole("button", { name: "Upload and preview" })).toBeDisabled();
});

test("a long import is paused, resumed and cancelled", async ({ page }) => {
  await open(page, "/imports");
  const edges = Array.from({ length: 300_000 }, (_, number) => `${number} ${number % 977}\n`);
  await upload(page, "edges.txt", `# from to\n${edges.join("")}`, "follows");
  await page.getByLabel("follower (required)").selectOption("1");
  await page.getByLabel("followee (required)").selectOption("2");
  await page.getByRole("button", { name: "Update the preview" }).first().click();
  await expect(page.getByText("The first row is read as data")).toBeVisible();
  await page.getByRole("button", { name: "Start the import" }).click();

  await expect(figures(page).first()).not.toHaveText("0", { timeout: 60_000 });
  await page.getByRole("button", { name: "Pause" }).click();
  await expect(page.getByRole("region", { name: "Progress" })).toContainText(/of 300,000.*Paused/);
  await inspect(page, "import-paused");
  await page.getByRole("button", { name: "Resume" }).click();
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  await page.getByRole("button", { name: "Cancel the import" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Cancel the import" }).click();
  await expect(page.getByText("The import was cancelled")).toBeVisible({ timeout: 60_000 });
});

test.describe("in Korean", () => {
  test.use({ locale: "ko-KR" });

  // "김하늘" as Korean Excel saves it.
  const legacy = Buffer.concat([
    Buffer.from("id,name\n007,"),
    Buffer.from("b1e8c7cfb4c3", "hex"),
    Buffer.from("\n,x\n"),
  ]);
  const file = { name: "회원.csv", mimeType: "text/csv", buffer: legacy };

  test("a CP949 file names its setting, and causes are Korean", async ({ page }) => {
    await open(page, "/imports");
    await page.getByLabel("내용").selectOption("users");
    await page.getByLabel("파일", { exact: true }).setInputFiles(file);
    await page.getByRole("button", { name: "올리고 미리보기" }).click();
    await expect(page.getByText("2행이 UTF-8 텍스트가 아닙니다")).toBeVisible();
    await inspect(page, "import-encoding-ko");
    await answer(page, "UTF-8 텍스트가 아닙니다", "인코딩", "cp949");
    await expect(page.getByRole("table", { name: "미리보기" })).toContainText(/007\s*김하늘/);
    await page.getByRole("button", { name: "가져오기 시작" }).click();
    expect(await downloadRefused(page, "거부된 행 내려받기")).toContain("id 값이 비어 있습니다");

    await open(page, "/mail/lists");
    await page.getByLabel("파일", { exact: true }).setInputFiles(file);
    await page.getByRole("button", { name: "올리고 대조" }).click();
    await expect(page.getByRole("alert")).toContainText(/2행이 UTF-8 텍스트가 아닙니다.*‘인코딩’/);
    await page.getByLabel("파일", { exact: true }).setInputFiles({ ...file, buffer: legacy.subarray(0, -3) });
    await page.getByLabel("인코딩").selectOption("cp949");
    await page.getByRole("button", { name: "올리고 대조" }).click();
    await expect(page.getByRole("region", { name: "회원.csv" })).toBeVisible();
  });
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("a file is uploaded, settled, imported and deleted", async ({ page, api }) => {
    await page.goto("/imports");
    await upload(page, "orders.csv", ORDERS, "events");
    await settleOrders(page);
    await page.getByLabel("One value for product").fill("hat");
    await page.getByRole("button", { name: "Update the preview" }).first().click();
    await expect(page.getByRole("alert")).toHaveText("Choose a column or give one value, not both.");
    await page.getByLabel("One value for product").fill("");
    await page.getByRole("button", { name: "Start the import" }).click();
    await expect(figures(page)).toHaveCount(3);
    await api.settle();
    await page.reload();
    await expect(figures(page)).toHaveText(["1", "0", "2"]);
    expect(await downloadRefused(page)).toContain("is not a number");

    await page.getByRole("button", { name: "Delete" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await expect(page.getByText("No uploads")).toBeVisible();
  });
});
