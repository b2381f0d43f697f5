import { ChevronRight } from "lucide-preact";
import { type JSX, render } from "preact";
import { useState } from "preact/hooks";
import { Card } from "../ui/card.tsx";
import {
  forgetDeletedWorlds,
  type ListedWorld,
  type Lobby,
  listWorlds,
  readLobby,
  startWorld,
  worldNameFor,
} from "./worlds.ts";

function WorldLink({ name, link, visit }: ListedWorld): JSX.Element {
  return (
    <a href={link}>
      <strong>{name}</strong>
      {visit === undefined ? (
        <small>Yours, and waiting for you</small>
      ) : (
        <small>
          <bdi>{visit.player}</bdi>, {visit.role} ·{" "}
          {new Date(visit.time).toLocaleDateString([], { dateStyle: "medium" })}
        </small>
      )}
      <ChevronRight />
    </a>
  );
}

function Starting({ left }: { left: number }): JSX.Element {
  const [typed, setTyped] = useState("");
  const [complaint, setComplaint] = useState<string | null>(null);
  const name = worldNameFor(typed);
  const allowance = `You can start ${left} more ${left === 1 ? "world" : "worlds"}.`;
  const preview = name === "" ? "A name needs some of the letters a to z, or digits." : `It will be at /w/${name}/`;

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    const answer = await startWorld(name);
    if ("error" in answer) {
      setComplaint(answer.line);
    } else {
      location.assign(answer.started.find((world) => world.name === name)?.link ?? ".");
    }
  }

  return (
    <>
      <form onSubmit={submit}>
        <input
          type="text"
          aria-label="The new world's name"
          placeholder="Name a new world"
          maxLength={64}
          aria-invalid={complaint !== null}
          value={typed}
          onInput={(event) => {
            setTyped(event.currentTarget.value);
            setComplaint(null);
          }}
        />
        <button type="submit" class="primary" disabled={name === ""}>
          Start
        </button>
      </form>
      <small role="status" class={complaint === null ? "" : "bad"}>
        {complaint ?? (typed === "" ? allowance : preview)}
      </small>
    </>
  );
}

function LobbyPage({ lobby }: { lobby: Lobby }): JSX.Element {
  const worlds = listWorlds(lobby);
  const left = lobby.limit - lobby.started.length;
  const waysIn = left > 0 ? "Open a friend's link, or start your own." : "Open a link that you have been sent.";
  return (
    <Card title={lobby.game}>
      <p>{worlds.length > 0 ? "Your worlds" : `You are in no world yet. ${waysIn}`}</p>
      {worlds.length > 0 && (
        <ul class="worlds">
          {worlds.map((world) => (
            <li key={world.name}>
              <WorldLink {...world} />
            </li>
          ))}
        </ul>
      )}
      {left > 0 && <Starting left={left} />}
      {left <= 0 && lobby.limit > 0 && <small>You have started as many worlds as one player may.</small>}
    </Card>
  );
}

function Unreachable({ line }: { line: string }): JSX.Element {
  return (
    <Card title="The lobby is not answering">
      <p role="alert">{line}</p>
      <button type="button" class="primary" onClick={() => void show()}>
        Try again
      </button>
    </Card>
  );
}

async function show(): Promise<void> {
  const [lobby] = await Promise.all([readLobby(), forgetDeletedWorlds()]);
  render("error" in lobby ? <Unreachable line={lobby.line} /> : <LobbyPage lobby={lobby} />, overlay);
}

const overlay = document.body.appendChild(document.createElement("div"));
// This also comes when Back brings the page out of the browser's cache.
window.addEventListener("pageshow", () => void show());
