import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";

/** A webhook receiver on loopback. It keeps what is rightly signed, after refusing the first `failures` messages. */
export async function startReceiver(admin, { events, failures = 0 } = {}) {
  const received = [];
  const ids = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    ids.push(request.headers["webhook-id"]);
    if (ids.length > failures) received.push(new Webhook(webhook.secret).verify(body, request.headers));
    response.writeHead(ids.length > failures ? 204 : 500).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const webhook = await admin.addWebhook({ url: `http://127.0.0.1:${server.address().port}/hook`, events });
  return {
    received,
    ids,
    async close() {
      await admin.removeWebhook(webhook.id);
      server.close();
    },
  };
}
