// Splits a shell script into its simple commands, well enough to tell what they read and write. Nothing is
// expanded or run, and text that is not valid shell still gives an answer.

export interface SimpleCommand {
  words: string[];
  /** Targets of `>` and `>>`. */
  outputs: string[];
  /** The text of its here-document. */
  input: string;
  /** The command that its output is piped to. */
  next?: SimpleCommand;
}

const TOKEN =
  /[^\S\n]+|\\\n|#[^\n]*|(?<operator>\n|&&|\|\||\d?>&[\d-]?|[\d&]?>>?|<<<|<<-?|[;|&()<])|(?<part>'[^']*'?|"|\\.?|[^\s;|&()<>'"\\]+)/y;

function endOfDoubleQuotes(script: string, from: number): number {
  let at = from;
  while (at < script.length && script[at] !== '"') at += script[at] === "\\" ? 2 : 1;
  return at;
}

/** Returns the document, and where the script goes on. */
function hereDocument(script: string, from: number, delimiter: string): [string, number] {
  for (let at = from; at < script.length; ) {
    const end = script.indexOf("\n", at) + 1 || script.length;
    if (script.slice(at, end).trim() === delimiter) return [script.slice(from, at), end];
    at = end;
  }
  return [script.slice(from), script.length];
}

export function splitCommands(script: string): SimpleCommand[] {
  let command: SimpleCommand = { words: [], outputs: [], input: "" };
  const commands = [command];
  const awaitingInput: [SimpleCommand, string][] = [];
  let word: string | null = null;
  let redirection = "";

  const endWord = () => {
    if (word === null) return;
    if (redirection === "<<" || redirection === "<<-") awaitingInput.push([command, word]);
    else if (redirection.endsWith(">")) command.outputs.push(word);
    else command.words.push(word);
    word = null;
    redirection = "";
  };

  for (let at = 0; at < script.length; ) {
    TOKEN.lastIndex = at;
    const { operator, part } = TOKEN.exec(script)?.groups ?? {};
    at = Math.max(TOKEN.lastIndex, at + 1);
    if (part === '"') {
      const end = endOfDoubleQuotes(script, at);
      word = (word ?? "") + script.slice(at, end).replace(/\\(["\\$`])/g, "$1");
      at = end + 1;
    } else if (part !== undefined) {
      word = (word ?? "") + part.replace(/^'([^']*)'?$|^\\(.?)$/, "$1$2");
    } else {
      endWord();
    }
    if (operator === undefined) continue;
    if (/[<>]/.test(operator)) {
      redirection = operator;
      continue;
    }
    if (operator === "\n") {
      for (const [reader, delimiter] of awaitingInput.splice(0))
        [reader.input, at] = hereDocument(script, at, delimiter);
    }
    const following: SimpleCommand = { words: [], outputs: [], input: "" };
    if (operator === "|") command.next = following;
    command = following;
    commands.push(command);
    redirection = "";
  }
  endWord();
  return commands.filter(({ words, outputs }) => words.length + outputs.length > 0);
}
