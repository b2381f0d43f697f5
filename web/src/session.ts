import { type Signal, signal } from "@preact/signals";
import type {
  Answer,
  Area,
  Blueprint,
  Client,
  Core,
  Game,
  Holdings,
  Host,
  Keys,
  Player,
  Refusal,
  Selection,
  Settings,
  State,
} from "trowel";
import { announceRefusal, announceRole } from "./notices.ts";

/** An edit of more objects than this may hold the page up for long enough to notice. */
const manyObjects = 3000;

function newPageId(): number {
  const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
  return 1 + (high >>> 13) * 2 ** 32 + low;
}

/** The core's client, with what the rest of the page needs round it: a state to watch, and answers to wait for. */
export class Session {
  /** To be read freely, but changed only within `act`, or nothing would be drawn. */
  readonly client: Client;
  /** These are as of the last frame. */
  readonly state: Signal<State>;
  readonly game = signal<Game | null>(null);
  readonly areas = signal<Area[]>([]);
  readonly holdings = signal<Holdings>({ player: 0, players: [], balances: [], stored: [] });
  readonly blueprints = signal<Blueprint[]>([]);
  readonly settings: Signal<Settings>;
  readonly selection: Signal<Selection>;
  readonly keys: Signal<Keys>;
  /** The players who have a page open. */
  readonly present = signal<number[]>([]);
  /** Why this page cannot go on in the room. */
  readonly exclusion = signal<string | null>(null);
  /** Whether the last edit that the room answered could not be saved. */
  readonly hasFailedSave = signal(false);
  /** Why it cannot connect for now. */
  readonly hindrance = signal<string | null>(null);
  /** What the page is about to be busy with. */
  readonly labour = signal<string | null>(null);
  /** Called when there may be something new to show. */
  onChange: () => void = () => {};

  private send: Host["send"] = () => {};
  private readonly awaited = new Map<number, (answer: Answer) => void>();

  constructor(readonly core: Core) {
    const host: Host = {
      send: (message) => this.send(message),
      answered: (sequence, answer) => this.deliver(sequence, answer),
    };
    this.client = new core.Client(host, newPageId());
    this.state = signal(this.client.state());
    // A new client has news of both.
    this.settings = signal(this.client.takeSettings() as Settings);
    this.selection = signal(this.client.takeSelection() as Selection);
    this.keys = signal(this.client.keys());
  }

  /** Brings the signals up to date with the client, except for `state`, which a frame ends with. */
  takeNews(): void {
    this.game.value = this.client.takeGame() ?? this.game.value;
    this.areas.value = this.client.takeAreas() ?? this.areas.value;
    const role = this.playerWith()?.role;
    this.holdings.value = this.client.takeHoldings() ?? this.holdings.value;
    announceRole(role, this.playerWith()?.role);
    this.blueprints.value = this.client.takeBlueprints() ?? this.blueprints.value;
    this.settings.value = this.client.takeSettings() ?? this.settings.value;
    this.selection.value = this.client.takeSelection() ?? this.selection.value;
  }

  act(action: (client: Client) => void): void {
    action(this.client);
    this.onChange();
  }

  /** Acts, and tells the player if that is refused, unless the ghost is saying so already. */
  attempt(action: (client: Client) => Refusal | null): void {
    this.act((client) => {
      const refusal = action(client);
      if (refusal !== null && refusal.reason !== client.state().ghost?.refusal?.reason) {
        announceRefusal(refusal);
      }
    });
    // Not left for the next frame, since the next key may step a field on from its new value.
    this.takeNews();
  }

  /** As `attempt`, but if it is about many objects, the page first shows that it is at work. */
  work(label: string, action: (client: Client) => Refusal | null, count = this.state.peek().selectedCount): void {
    if (count <= manyObjects) {
      this.attempt(action);
      return;
    }
    this.labour.value = label;
    requestAnimationFrame(() =>
      setTimeout(() => {
        this.labour.value = null;
        this.attempt(action);
      }),
    );
  }

  changeSettings(changes: Partial<Settings>): void {
    this.attempt((client) => client.changeSettings(changes));
  }

  /** Undefined until the room has said. */
  playerWith(id = this.holdings.value.player): Player | undefined {
    return this.holdings.value.players.find((player) => player.id === id);
  }

  /** It may come over a later connection. A refusal is then the caller's to announce. */
  answerTo(sequence: number): Promise<Answer> {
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
    this.act((client) => client.disconnect());
    this.exclusion.value = this.client.state().farewell || null;
  }

  private deliver(sequence: number, answer: Answer): void {
    this.hasFailedSave.value = answer.refusal?.reason === "not-saved";
    const resolve = this.awaited.get(sequence);
    this.awaited.delete(sequence);
    if (resolve !== undefined) {
      resolve(answer);
    } else if (answer.refusal !== null) {
      announceRefusal(answer.refusal);
    }
  }
}
