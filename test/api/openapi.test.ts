import { afterAll, expect, test } from "vitest";
import { packagePath } from "../../src/paths.ts";
import { startService } from "../support/service.ts";

const service = await startService({ worker: false });
afterAll(service.close);

test("openapi.yaml is what the routes say (refresh it with `npm run openapi`)", async () => {
  const served = await (await service.fetch("/openapi.yaml", { token: null })).text();
  await expect(served).toMatchFileSnapshot(packagePath("openapi.yaml"));
});

test("the reference page needs no token and no other server", async () => {
  const page = await service.fetch("/docs", { token: null });
  const scripts = [...(await page.text()).matchAll(/<script[^>]* src="([^"]+)"/g)];
  const urls = scripts.map(([, source]) => new URL(source, page.url));
  expect(urls.map(({ origin }) => origin)).toEqual([service.url]);
  expect((await (await fetch(urls[0])).text()).length).toBeGreaterThan(100_000);
});
