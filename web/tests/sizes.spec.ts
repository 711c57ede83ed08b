import { expect, test } from "@playwright/test";
import { downloadSizes } from "./support/sizes";

test("every download is within its budget", () => {
  for (const { name, bytes, budget } of downloadSizes()) expect.soft(bytes, name).toBeLessThanOrEqual(budget);
});
