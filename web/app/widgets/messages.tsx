import { CircleAlert, Info } from "lucide-preact";
import type { Message } from "../../engine/errors.ts";
import { showInText } from "../state/appearance.ts";
import { Sentence } from "./basics.tsx";

function placeOf({ line, column, path }: Message): string {
  return [line > 0 && `Line ${line}, column ${column}`, path].filter(Boolean).join(" · ");
}

/** Errors and warnings. Each leads to its place in the text. */
export function Messages({ messages }: { messages: readonly Message[] }) {
  if (messages.length === 0) return null;
  return (
    <ul class="messages" aria-label="Messages">
      {messages.map((message) => {
        const Icon = message.severity === "error" ? CircleAlert : Info;
        return (
          <li class={message.severity}>
            <button type="button" onClick={() => showInText(message)}>
              <Icon size={15} aria-label={message.severity} role="img" />
              <span>
                <Sentence text={message.text} />
                <small>{placeOf(message)}</small>
              </span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}
