// The plain data that the server sends. `docs/live.md` describes it, and `table/views/` builds it.

// biome-ignore lint/suspicious/noExplicitAny: This is what JSON.parse gives, and its reader knows the shape.
type Json = any;

type Card = [rank: string, suit: string];
type Outcome = "full" | "partial" | "neutral" | "failure";
type Total = { value: number; natural: boolean; soft: boolean; bust: boolean };
type Verdict = [outcome: Outcome, total: number, adjust: number, support: number, natural: boolean];
type GroupResult = { outcome: Outcome; name: string; meaning: string; note: string; undecided: boolean };
type Result = GroupResult & { verdict: Verdict; arithmetic: string };

interface Hand {
  name: string;
  skill: number | null;
  role: "acts" | "assists" | "hinders";
  supports: number | null;
  cards: Card[];
  face_down: number;
  total: Total | null;
  bid: Card | null;
  stand: number | null;
  result: Result | null;
  /** Set by the page, while support is being played out. */
  support?: number;
}

interface CheckFelt {
  skill_name: string;
  difficulty: string;
  together: string;
  opposition: string;
  group: GroupResult | null;
  winners: number[];
  hands: Hand[];
  order: number[];
  bidding: boolean;
  gm: Card[];
  hole_down: boolean;
  gm_total: Total;
  gm_moved: number;
  secret: Card[];
  own_bid: Card | null;
  void: boolean;
  ending: string;
}

type Dice = { skill: string; faces: number[]; total: number; scored: boolean };

interface Side {
  name: string;
  skills: string[];
  pool: number;
  staked: number;
  proxies: number;
  successes: number | null;
  reads: string[];
  dice: Dice | null;
}

interface Showdown {
  hand: number;
  winner: number | null;
  successes: number[];
  names: string[];
  cards: Card[][];
  result: string;
}

interface MatchFelt {
  sides: Side[];
  hand: number;
  lead: number | null;
  secret: boolean;
  roll: number | string;
  cup: boolean;
  showdown: Showdown | null;
  scene: string;
  worth: number;
  settlement: string;
  winner: number | null;
  called_off: boolean;
  ending: string;
}

interface Choice {
  step: string;
  verb: string;
  label: string;
  note: string;
  amount: number;
  total: number | null;
  card: Card | null;
  usual: boolean;
}

interface Prompt {
  kind: "bid" | "pass" | "turn" | "wager" | "tap" | "die" | "card" | "peek" | "after" | "nudge";
  turn: string;
  player: number | null;
  own: boolean;
  choices: Choice[];
  verb: string;
  dice: number;
  covered: boolean;
}

interface Game<Felt = Json> {
  id: string;
  kind: "blackjack" | "folly";
  about: string;
  title: string;
  seats: string[];
  names: string[];
  looks: number[];
  you: number | null;
  felt: Felt;
  headline: string;
  waiting_on: number[];
  waiting_for: string;
  prompts: Prompt[];
  open_to_support: number[];
  ruling: string;
  challenge: string;
  unseen: string[];
  turn: string;
  undo_turn: string | null;
  overrule_turn: string | null;
  last_mover: number | null;
  slip_asked: boolean;
  typed: Record<string, number>;
  hints: "off" | "request" | "always";
  finished: boolean;
  reviewable: boolean;
  private: boolean;
  taking_offers: boolean;
  held_up: boolean;
  real_cards: boolean;
}

type Theme = Record<"game" | "coin" | "coins" | "lead" | "pot" | "pool" | "double" | "sense_motive" | "bluff", string>;
type Clock = { filled: number; size: number };
type Challenge = { id: string; title: string; progress: Clock; danger: Clock; ending: string | null; hidden: boolean; just_ended: boolean };
type Secret = { id: string; teller: string; text: string; audience: string[] | null };
type Seat = { id: string; name: string; kind: string; look: number; away: boolean; online: boolean; computer: string };

interface View {
  id: string;
  viewer: { role: "gm" | "seat" | "tv"; seat: string | null; borrowed: boolean };
  name: string;
  join_code: string;
  headline: string;
  theme: Theme;
  look: string;
  pace: "slow" | "normal" | "quick" | "none";
  has_tv: boolean;
  me: {
    name: string;
    look: number;
    skills: Record<string, number>;
    match_skills: string[];
    fortune: number;
    purse: number;
  } | null;
  seats: Seat[];
  tunnel_lost: boolean;
  knocks: { id: string; name: string; returning: boolean; for_npc: boolean; routine: boolean; in_use: boolean; device: string }[];
  devices: number[] | null;
  locked: boolean | null;
  online_at: string;
  games: Game[];
  challenges: Challenge[];
  earned: { secret: string; text: string; trigger: string; teller: string; by: string; by_name: string }[];
  revelations: Secret[];
  fresh_secrets: Secret[];
  bulletin: string | null;
  forms: string;
}

interface TableEvent {
  number: number;
  key: string;
  kind: string;
  game: string | null;
  text: string;
  speech: string;
  scene: string;
  data: Json;
}

/** One moment of play on a screen. */
interface Beat {
  /** What it is, such as `hole`. It names the sound, and the lesson of a guided game. */
  name: string;
  view: View;
  /** How long it stays, at the normal pace. */
  ms: number;
  /** Those that are told as it is shown. */
  events: TableEvent[];
  game?: string;
}

/** Ends a beat: the felt as it now stands is shown for so long. */
type Hold = (name: string, ms: number) => void;

/** A control of a form. */
type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement | HTMLButtonElement;
