import { whole } from "../../analysis/leaderboard/wording.ts";
import type { TrajectoryAnalysis } from "../../analysis/trajectory/schema.ts";
import { describeReplay } from "../../analysis/trajectory/summary.ts";
import { CallsChart, ContextChart, OutputChart } from "../charts/timeline.tsx";
import { words } from "../format.ts";
import { Card, Facts, Fold, Scroll, Table } from "../parts/blocks.tsx";
import { Field } from "../parts/fields.tsx";

const [OPEN_ROWS, MOST_ROWS] = [15, 2000];

function Events({ title, header, rows }: { title: string; header: string[]; rows: (string | number)[][] }) {
  const remark =
    rows.length > MOST_ROWS ? `the first ${MOST_ROWS} of ${rows.length}` : String(rows.length || "none");
  return (
    <Fold title={title} remark={remark} open={rows.length > 0 && rows.length <= OPEN_ROWS}>
      {rows.length > 0 && (
        <Table label={title} header={["Turn", ...header]} rows={rows.slice(0, MOST_ROWS)} />
      )}
    </Fold>
  );
}

export function TimelinePage({ id, run }: { id: string; run: TrajectoryAnalysis }) {
  const { agent, turns, calls } = run;
  const recorded = turns.reduce((peak, turn) => Math.max(peak, turn.context_tokens ?? 0), 0);
  return (
    <>
      <Facts
        of={{
          Agent: [agent.name, agent.version].filter(Boolean).join(" "),
          Model: agent.model,
          Turns: turns.length,
          "Tool calls": calls.length,
          Subagents: run.subagents || null,
          Grade: <a href={`/submissions/${id}`}>See the submission</a>,
        }}
      />
      <Card title="Tool calls">
        {calls.length > 0 ? (
          <Scroll label="Tool calls">
            <CallsChart run={run} />
          </Scroll>
        ) : (
          <p class="quiet">The run made none.</p>
        )}
      </Card>
      {turns.length > 0 && (
        <div class="cards">
          <Card title="Context tokens per turn">
            <ContextChart run={run} />
          </Card>
          <Card title="Output tokens per turn">
            <OutputChart run={run} />
          </Card>
        </div>
      )}
      <Card title="Replay of the working view">
        <p>{describeReplay(run.replay)}</p>
        <form class="fields">
          <Field
            label="Context window, in tokens"
            name="window"
            type="number"
            value={run.replay.window}
            required
          />
          <button type="submit">Replay</button>
        </form>
        <p class="quiet">
          The replay estimates tokens as characters / 4.
          {recorded > 0 && ` The run itself recorded a peak of ${whole(recorded)}.`}
        </p>
      </Card>
      <Events
        title="Stall signals"
        header={["Signal", "What happened"]}
        rows={run.stalls.map(({ turn, kind, message }) => [turn, words(kind), message])}
      />
      <Events
        title="Deliverables written"
        header={["File"]}
        rows={run.deliverable_writes.map(({ turn, path, inferred }) => [
          turn,
          inferred ? `${path} (by a script)` : path,
        ])}
      />
      <Events
        title="Tool errors"
        header={["Tool", "Error"]}
        rows={calls.flatMap(({ turn, tool, error }) => (error === null ? [] : [[turn, tool, error]]))}
      />
      <Events
        title="All calls"
        header={["Tool", "Kind", "Call", "Characters out"]}
        rows={calls.map((call) => [call.turn, call.tool, call.kind, call.summary, call.output_characters])}
      />
    </>
  );
}
