import { open, settled, test, replaceText } from "./support/playground";
for (const [name, width, colorScheme] of [["wide", 1440, "light"], ["narrow", 390, "dark"]] as const)
test("shots " + name, async ({ page }) => {
  await page.setViewportSize({ width, height: name == "wide" ? 900 : 1500 }); await page.emulateMedia({ colorScheme });
  const shot = async (n) => { await settled(page); await page.screenshot({ path: `/tmp/h1t/${name}-${n}.png` }); };
  const b = (n) => page.getByRole("button", { name: n });
  await open(page, "lab", { example: "pending" });
  await b(/^Run kubectl describe/).click(); await replaceText(page, "db.yaml", "replicas: 2", "replicas: 3"); await page.waitForTimeout(1000);
  await shot(1);
  await open(page, "learn", {files: {"mine.yaml": "title: Mine\npods: {a: x=y}\nsteps:\n- {predict: P, select: x, choices: [a, b], right: a, reason: R}"}, options: {lesson: ""}}); await shot(2);
  await b("Arrange a course").click(); await page.getByRole("checkbox", { name: "Choosing Nodes" }).check(); await page.getByRole("checkbox", { name: "Missing keys" }).check(); await shot(3);
  await b("Done arranging").click(); await b(/Choosing Nodes/).click(); await page.getByLabel("a", {exact:true}).check(); await page.getByLabel("b", {exact:true}).check(); await b("Run it").click(); await settled(page); await b("Step 3").click(); await b("Check").click(); await page.waitForTimeout(500); await shot(4);
});
