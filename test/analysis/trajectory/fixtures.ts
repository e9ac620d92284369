const START = Date.UTC(2026, 0, 5, 9);

export const shell = (command, output = "") => ({ name: "bash", arguments: { command }, output });

/** An ATIF document with one agent step, ten seconds long, for each list of calls. */
export function atif(turns, fields = {}) {
  const timestamp = (step) => new Date(START + 10_000 * step).toISOString();
  return {
    schema_version: "ATIF-v1.7",
    agent: { name: "scripted", version: "1.2", model_name: "model-a" },
    steps: [
      { step_id: 1, source: "user", message: "Reconcile the returns.", timestamp: timestamp(0) },
      ...turns.map((calls, turn) => ({
        step_id: turn + 2,
        source: "agent",
        message: "",
        timestamp: timestamp(turn + 1),
        metrics: {
          prompt_tokens: 1000 * (turn + 1),
          cached_tokens: 100,
          completion_tokens: 50,
          cost_usd: 0.1,
        },
        tool_calls: calls.map((call, id) => ({
          tool_call_id: `c${id}`,
          function_name: call.name,
          arguments: call.arguments,
        })),
        observation: {
          results: calls.map((call, id) => ({
            source_call_id: `c${id}`,
            content: call.output,
            extra: call.extra,
          })),
        },
      })),
    ],
    ...fields,
  };
}

export const bytesOf = (document) => Buffer.from(JSON.stringify(document));
