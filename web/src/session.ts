import { type Signal, signal } from "@preact/signals";
import type { Answer, Client, Core, Host, Refusal, State } from "trowel";
import { announce, announceRefusal } from "./notices.ts";

/** The core's client, with what the rest of the page needs round it: a state to watch, and answers to wait for. */
export class Session {
  /** To be read freely, but changed only within `act`, or nothing would be drawn. */
  readonly client: Client;
  /** As of the last frame. */
  readonly state: Signal<State>;
  /** Called when there may be something new to show. */
  onChange: () => void = () => {};

  private send: Host["send"] = () => {};
  private readonly awaited = new Map<number, (answer: Answer | null) => void>();

  constructor(readonly core: Core) {
    this.client = new core.Client({
      send: (message) => this.send(message),
      answered: (sequence, answer) => this.deliver(sequence, answer),
    });
    this.state = signal(this.client.state());
  }

  act(action: (client: Client) => void): void {
    action(this.client);
    this.onChange();
  }

  /** Acts, and tells the player if that is refused. */
  attempt(action: (client: Client) => Refusal | null): void {
    this.act((client) => {
      const refusal = action(client);
      if (refusal !== null) {
        announceRefusal(refusal);
      }
    });
  }

  /** Null if the connection is lost first. A refusal is then the caller's to announce. */
  answerTo(sequence: number): Promise<Answer | null> {
    return new Promise((resolve) => this.awaited.set(sequence, resolve));
  }

  connect(send: Host["send"]): void {
    this.send = send;
    this.act((client) => client.connect());
  }

  receive(message: Uint8Array): void {
    this.act((client) => client.receive(message));
  }

  disconnect(): void {
    if (this.client.state().unanswered > 0) {
      const lines = ["Your latest edit may not have been saved. If it was, it will come back."];
      announce({ tone: "bad", title: "The connection was lost", lines });
    }
    this.act((client) => client.disconnect());
    for (const resolve of this.awaited.values()) {
      resolve(null);
    }
    this.awaited.clear();
  }

  private deliver(sequence: number, answer: Answer): void {
    const resolve = this.awaited.get(sequence);
    this.awaited.delete(sequence);
    if (resolve !== undefined) {
      resolve(answer);
    } else if (answer.refusal !== null) {
      announceRefusal(answer.refusal);
    }
  }
}
