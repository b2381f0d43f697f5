import { type Signal, signal } from "@preact/signals";
import type {
  Answer,
  Area,
  Blueprint,
  Client,
  Game,
  Holdings,
  Keys,
  Outcome,
  Player,
  PromisedCommands,
  Refusal,
  Selection,
  Settings,
  State,
} from "trowel";
import { createClient } from "trowel";
import { countOf, cssColorOfPlayer } from "trowel/internal";
import { type Admission, keepConnected } from "trowel/server";
import { afterNextFrame } from "./next-frame.ts";
import { announce, announceRefusal, withdrawRefusals } from "./notices.ts";
import { ask, openQuestion } from "./questions.ts";

/** An edit of more objects than this may hold the page up for long enough to notice. */
const manyObjects = 3000;

/** A client, with signals to watch it by. Read it freely, but change it only within `act`, or nothing would be drawn. */
export class Session {
  /** These are as of the last frame. */
  readonly state: Signal<State>;
  readonly game = signal<Game | null>(null);
  readonly areas = signal<Area[]>([]);
  readonly holdings: Signal<Holdings>;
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

  private isSelectionDue = false;

  private constructor(readonly client: Client) {
    this.state = signal(client.state());
    this.holdings = signal(client.holdings());
    this.settings = signal(client.settings());
    this.selection = signal(client.selection());
    this.keys = signal(client.keys());
  }

  static async start(): Promise<Session> {
    const client = await createClient({
      confirmsClaimLoss: true,
      tapsToAim: true,
      onAnswer: (answer, isAwaited) => session.hear(answer, isAwaited),
      onMessage: (text) => announce({ tone: "good", title: text, lines: [] }),
      onLog: console.warn,
      onResume: () => session.onChange(),
    });
    client.changePieceOptions({ includesParts: true, prefersStored: true });
    const session: Session = new Session(client);
    return session;
  }

  /** Brings the signals up to date with the client, except for `state`, which a frame ends with. */
  takeNews(): void {
    this.game.value = this.client.game();
    this.areas.value = this.client.areas();
    this.holdings.value = this.client.holdings();
    this.blueprints.value = this.client.blueprints();
    this.settings.value = this.client.settings();
    this.takeSelection();
  }

  /** Finding what many objects have in common takes a while, so the frame that shows their edit is drawn first. */
  private takeSelection(): void {
    const { partCount, pieceCount } = this.selection.peek();
    if (partCount + pieceCount <= manyObjects) {
      this.selection.value = this.client.selection();
    } else if (!this.isSelectionDue) {
      this.isSelectionDue = true;
      void afterNextFrame().then(() => {
        this.isSelectionDue = false;
        this.selection.value = this.client.selection();
      });
    }
  }

  act(action: (client: Client) => void): void {
    action(this.client);
    this.onChange();
  }

  /** Acts, and tells the player if that is refused, unless the ghost is saying so already. */
  attempt(action: (client: Client) => Refusal | null): void {
    this.act((client) => {
      const refusal = action(client);
      if (refusal !== null) {
        this.respondTo(refusal);
      }
    });
    // Not left for the next frame, since the next key may step a field on from its new value.
    this.takeNews();
  }

  /** Sends a command, and tells the player if that is refused. */
  send(command: (commands: PromisedCommands) => Promise<Outcome>): void {
    this.act((client) => {
      void command(client.commands).then((outcome) => outcome.ok || announceRefusal(client.explain(outcome.refusal)));
    });
  }

  /** As `attempt`, but if it is about many objects, the page first shows that it is at work. */
  work(label: string, action: (client: Client) => Refusal | null, count = this.state.peek().selectedCount): void {
    if (count <= manyObjects) {
      this.attempt(action);
      return;
    }
    this.labour.value = label;
    void afterNextFrame().then(() => {
      this.labour.value = null;
      this.attempt(action);
    });
  }

  changeSettings(changes: Partial<Settings>): void {
    this.attempt((client) => client.changeSettings(changes));
  }

  /** Undefined until the room has said. */
  playerWith(id = this.holdings.value.player): Player | undefined {
    return this.holdings.value.players.find((player) => player.id === id);
  }

  colorOf(id: number): string {
    return cssColorOfPlayer(id, this.game.value, this.holdings.value);
  }

  ownAreas(): Area[] {
    return this.areas.value.filter((area) => area.owner === this.holdings.value.player);
  }

  async keepConnected(admission: Admission): Promise<void> {
    this.exclusion.value = await keepConnected(this.client, admission, {
      onChange: () => this.onChange(),
      onHindrance: (line) => {
        this.hindrance.value = line;
      },
    });
  }

  /** True if an edit is waiting for the player to say that they mean it. */
  askIfUnconfirmed(): boolean {
    const { unconfirmed } = this.client.state();
    if (unconfirmed !== null && openQuestion.peek() === null) {
      void this.confirm(unconfirmed);
    }
    return unconfirmed !== null;
  }

  private hear({ refusal }: Answer, isAwaited: boolean): void {
    this.hasFailedSave.value = refusal?.reason === "not-saved";
    if (refusal === null) {
      withdrawRefusals();
    } else if (!isAwaited) {
      announceRefusal(this.client.explain(refusal));
    }
  }

  private respondTo(refusal: Refusal): void {
    if (!this.askIfUnconfirmed() && refusal.reason !== this.client.state().ghost?.refusal?.reason) {
      announceRefusal(this.client.explain(refusal));
    }
  }

  private async confirm({ endsClaim, stranded }: NonNullable<State["unconfirmed"]>): Promise<void> {
    const count = countOf(stranded, this.game.peek()?.allowsParts ? "object" : "piece");
    const isWanted = await ask({
      title: endsClaim ? "Give up this claim?" : "Move this claim?",
      text: `${count} would be left ${endsClaim ? "behind" : "outside it"}, on land that somebody else could then take.`,
      verb: endsClaim ? "Give it up" : "Move it",
    });
    this.attempt((client) => client.confirm(isWanted));
  }
}
