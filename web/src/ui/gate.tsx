import { type JSX, render } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Role } from "trowel";
import { type Admission, type ServerError, signIn } from "trowel/server";
import { dropKeyFromAddress } from "../auth.ts";
import { Card } from "./card.tsx";
import { LobbyLink } from "./lobby-link.tsx";

const greetings: Record<Role, string> = {
  owner: "This world is yours. You can invite others once you are in.",
  member: "You are invited to build here.",
  visitor: "You are welcome to look around. To build, ask the owner.",
};

/** Shows whatever stands between this browser and the room, and ends once nothing does. */
export async function passGate(overlay: HTMLElement): Promise<Admission> {
  const answer = await signIn(location.href);
  const admission = await new Promise<Admission>((enter) => {
    if ("error" in answer && answer.error === "other-player") {
      render(<Switching line={answer.line} />, overlay);
    } else if ("error" in answer) {
      render(<Shut serverError={answer} />, overlay);
    } else if (answer.name === null) {
      render(<Naming offer={answer} onAdmitted={enter} />, overlay);
    } else {
      enter(answer);
    }
  });
  dropKeyFromAddress();
  return admission;
}

function Shut({ serverError }: { serverError: ServerError }): JSX.Element {
  const mayVisit = serverError.error === "bad-link" && serverError.public === true;
  const tryAgain = (): void => {
    if (mayVisit) {
      dropKeyFromAddress();
    }
    location.reload();
  };
  return (
    <Card title={serverError.isFinal ? "You cannot come in" : "The room is not answering"}>
      <p role="alert">{serverError.line}</p>
      {(mayVisit || !serverError.isFinal) && (
        <button type="button" class="primary" onClick={tryAgain}>
          {mayVisit ? "Come in as a visitor" : "Try again"}
        </button>
      )}
      <LobbyLink />
    </Card>
  );
}

function Switching({ line }: { line: string }): JSX.Element {
  const goIn = (): void => {
    dropKeyFromAddress();
    location.reload();
  };
  return (
    <Card title="Switch players?">
      <p role="alert">{line}</p>
      <div class="choices">
        <button type="button" class="quiet" onClick={goIn}>
          Stay as I am
        </button>
        <button type="button" class="primary" onClick={() => signIn(location.href, { switch: true }).then(goIn)}>
          Switch
        </button>
      </div>
    </Card>
  );
}

function Naming({ offer, onAdmitted }: { offer: Admission; onAdmitted(admission: Admission): void }): JSX.Element {
  const [name, setName] = useState("");
  const [complaint, setComplaint] = useState<string | null>(null);
  const [isAsking, setAsking] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), [complaint]);

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    setAsking(true);
    const answer = await signIn(location.href, { name });
    if ("error" in answer) {
      setComplaint(answer.line);
      setAsking(false);
    } else {
      onAdmitted(answer);
    }
  }

  return (
    <Card title={offer.game}>
      <p>{greetings[offer.role]}</p>
      <form onSubmit={submit}>
        <input
          ref={input}
          type="text"
          aria-label="Your name"
          placeholder="Your name"
          autocomplete="nickname"
          maxLength={100}
          aria-invalid={complaint !== null}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button type="submit" class="primary" disabled={isAsking || name.trim() === ""}>
          Come in
        </button>
      </form>
      <small role="alert" class={complaint === null ? "" : "bad"}>
        {complaint ?? "Others will know you by it. This browser will remember you."}
      </small>
    </Card>
  );
}
