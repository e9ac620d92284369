import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { TieoutClient } from "../../src/client/client.ts";

async function clientOf(answer) {
  const server = createServer((_request, response) => answer(response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return new TieoutClient({ url: `http://127.0.0.1:${server.address().port}` });
}

test("an answer that breaks off is asked for again", async () => {
  let requests = 0;
  const client = await clientOf((response) => {
    if (++requests === 1) response.write('{"role"', () => response.socket.end());
    else response.end('{"role": "admin"}');
  });
  expect(await client.whoami()).toEqual({ role: "admin" });
});

test("another program's page is not taken for an answer", async () => {
  const client = await clientOf((response) => response.setHeader("content-type", "text/html").end("<p>"));
  await expect(client.whoami()).rejects.toThrow("not as Tieout does");
});
