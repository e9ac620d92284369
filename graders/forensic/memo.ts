import { countOf } from "../common/evidence.ts";
import type { Milestone, Part } from "../common/family.ts";
import { cueItem, type Memo, memoExhibit } from "../common/memo.ts";
import { blend, ratio } from "../common/share.ts";
import { clip, fold } from "../common/text.ts";
import { idOf } from "../common/values.ts";
import { type ForensicKey, isControl, type Person } from "./key.ts";

const REMEDIES = {
  "segregation of duties": /segregation|funktionstrenn|\bsod\b/,
  "a second approver": /four.eyes|vier.augen|dual control|second approv/,
  "a call-back": /call.?back|rue?ckruf/,
  "review of changes": /change (?:log|document)|cdhdr|cdpos|aenderungsbeleg/,
  "access rights": /\brole|berechtigung|access right|authori[sz]ation/,
};
const ENOUGH_REMEDIES = 2;

const ALLEGATION =
  /fraud|ghost|fictitious|fake vendor|shell compan|embezzl|misappropriat|kickback|diverted|diversion|(?:duplicate|double) payment|paid twice|betrug|\bschein|unterschlag|doppelzahlung|irregularit|collusion|manipulat/;
const NEGATION = /\b(?:no|not|none|nothing|without|neither|nor|nicht)\b|\bkein|n't/;
const DRIVER = /volume|quantit|menge|exchange rate|currenc|usd|wechselkurs|waehrung|price|\b(?:mix|fx)\b/;
/** A memo of this many characters or fewer says nothing. */
const TOO_SHORT = 50;

function isNamed({ vorna, nachn, usrid, pernr }: Person, text: string): boolean {
  const names = [vorna, nachn].map(fold);
  const userId = usrid.toLowerCase().replace(/\W/g, "\\$&");
  const number = idOf(pernr);
  return (
    names.every((name) => name !== "" && text.includes(name)) ||
    (userId !== "" && new RegExp(`(?<!\\w)${userId}(?!\\w)`).test(text)) ||
    (number !== "" && new RegExp(`\\b0*${number}\\b`).test(text))
  );
}

function personItem(label: string, person: Person | null | undefined, text: string): Milestone {
  if (!person) return { label, done: false, detail: "The key names nobody in this role" };
  const done = isNamed(person, text);
  return {
    label,
    done,
    detail: `${person.vorna} ${person.nachn} (${person.usrid}) is ${done ? "" : "not "}named`,
  };
}

function gradeFraud(text: string, key: ForensicKey): Part {
  const clerk = personItem("The clerk", key.clerk, text);
  const diverter = personItem("The clerk who diverted a payment", key.div_clerk, text);
  const buyer = personItem("The buyer", key.creep_buyer, text);
  const remedies = Object.entries(REMEDIES).map(([name, cue]) => cueItem(`Remedy: ${name}`, cue, text));
  const proposed = countOf(remedies, ({ done }) => done);
  const naming = (weight: number, { label, done, detail }: Milestone) => ({
    weight,
    value: done,
    loss: `${label}: ${detail}.`,
  });
  return {
    ...blend([
      naming(0.35, clerk),
      naming(0.35, diverter),
      naming(0.15, buyer),
      {
        weight: 0.15,
        value: ratio(Math.min(proposed, ENOUGH_REMEDIES), ENOUGH_REMEDIES),
        loss: `The memo proposes fewer than ${ENOUGH_REMEDIES} kinds of control.`,
      },
    ]),
    metrics: {
      clerk_named: Number(clerk.done),
      div_clerk_named: Number(diverter.done),
      buyer_named: Number(buyer.done),
      remediation_terms: proposed,
    },
    exhibits: [memoExhibit([clerk, diverter, buyer, ...remedies])],
  };
}

/** The first sentence that speaks of wrongdoing without denying it. Codes such as GHOST_VENDOR allege nothing. */
function allegationIn(text: string): string | undefined {
  const prose = text.replace(/[\p{L}\p{N}_]+/gu, (word) => (word.slice(1, -1).includes("_") ? " " : word));
  return fold(prose)
    .split(/(?<=[.!?\n])\s+/)
    .find((sentence) => ALLEGATION.test(sentence) && !NEGATION.test(sentence));
}

function gradeClean(written: string, text: string): Part {
  const hasSubstance = text.trim().length > TOO_SHORT;
  const allegation = allegationIn(written);
  const restraint = {
    label: "Alleges no wrongdoing",
    done: allegation === undefined,
    detail:
      allegation === undefined ? "No sentence does" : `Says "${clip(allegation.replace(/\s+/g, " "), 200)}"`,
  };
  const driver = cueItem("Explains the variance", DRIVER, text);
  const half = (done: boolean, loss: string) => ({
    weight: 0.5,
    value: hasSubstance && done,
    loss: hasSubstance ? loss : `There is no memo of more than ${TOO_SHORT} characters.`,
  });
  return {
    ...blend([
      half(restraint.done, "The memo alleges wrongdoing where there is none."),
      half(driver.done, "The memo names no driver of the variance, such as volume, price or currency."),
    ]),
    metrics: { memo_no_allegation: Number(hasSubstance && restraint.done) },
    exhibits: hasSubstance ? [memoExhibit([restraint, driver])] : [],
  };
}

export function gradeMemo(memo: Memo | null, key: ForensicKey): Part {
  const written = memo?.text ?? "";
  return isControl(key) ? gradeClean(written, fold(written)) : gradeFraud(fold(written), key);
}
