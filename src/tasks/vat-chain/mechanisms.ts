/** The posting faults that a task can have planted in it. */
export const MECHANISMS = ["pickup", "vatid", "cockpit", "repost", "fx", "procflag"] as const;
export type Mechanism = (typeof MECHANISMS)[number];
export type Plants = ReadonlySet<Mechanism>;
