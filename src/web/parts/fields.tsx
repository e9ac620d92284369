import type { InputHTMLAttributes } from "preact";

export function Field({ label, ...input }: { label: string } & InputHTMLAttributes<HTMLInputElement>) {
  return (
    <label>
      {label}
      <input {...input} />
    </label>
  );
}

export function Tick({ name, label }: { name: string; label: string }) {
  return (
    <label class="tick">
      <input type="checkbox" name={name} value="true" />
      {label}
    </label>
  );
}

interface ChoiceProps {
  label: string;
  name: string;
  options: readonly (string | { value: string; text: string })[];
  chosen?: string | null | undefined;
  /** The text of a first option that sends nothing. */
  none?: string | undefined;
  required?: boolean;
}

export function Choice({ label, name, options, chosen, none, required }: ChoiceProps) {
  return (
    <label>
      {label}
      <select name={name} required={required}>
        {none && <option value="">{none}</option>}
        {options.map((option) => {
          const { value, text } = typeof option === "string" ? { value: option, text: option } : option;
          return (
            <option value={value} selected={value === chosen}>
              {text}
            </option>
          );
        })}
      </select>
    </label>
  );
}

/** Carries the rest of a page's query through a form. */
export function Carried({ query }: { query: Record<string, string | undefined> }) {
  return Object.entries(query).map(
    ([name, value]) => value && <input type="hidden" name={name} value={value} />,
  );
}
