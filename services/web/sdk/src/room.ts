import { stepMs } from "./grid.js";
import type { Pose } from "./pose.js";
import type { Collector, Seat, ServerMs, ToClient } from "./protocol.js";
import { Track } from "./track.js";

const FADE_MS = 250;

export interface Peer {
  id: string;
  handle: string;
  namesake: number | undefined;
  figure: string;
  idle: boolean;
  track: Track;
  joinedAt: ServerMs;
  leftAt: ServerMs;
}

/** The other collectors. Every `drawn` is the instant being drawn: the server's clock less the render delay. */
export class Room {
  #seats = new Map<Seat, Peer>();
  /** By id. It also has those who have left but are still drawn, whose seats may be taken again already. */
  #peers = new Map<string, Peer>();

  /** Not counting you. */
  get count(): number {
    return this.#seats.size;
  }

  seated(seat: Seat): Peer | undefined {
    return this.#seats.get(seat);
  }

  find(id: string): Peer | undefined {
    return this.#peers.get(id);
  }

  /** Those who stay keep the steps that are still to be drawn, and then walk to where the roster has them. */
  replace(others: readonly Collector[], drawn: number): void {
    const before = this.#peers;
    this.#peers = new Map();
    this.#seats = new Map();
    for (const collector of others) {
      const peer = this.#seat(collector, -Infinity);
      const track = before.get(peer.id)?.track;
      if (!track) continue;
      const tile = peer.track.tile;
      track.step(tile, true, Math.max(drawn, track.end) + stepMs(track.tile, tile, true), drawn);
      track.stand(tile, collector.facing, drawn);
      peer.track = track;
    }
  }

  apply(message: ToClient, drawn: number): void {
    if (message.t === "joined") {
      this.#leave(message.collector.seat, message.at);
      this.#seat(message.collector, message.at);
    } else if (message.t === "moved") {
      for (const [seat, x, y, run, offset] of message.moves) {
        this.seated(seat)?.track.step([x, y], run, message.clock + offset, drawn);
      }
    } else if (message.t === "left") {
      this.#leave(message.seat, message.at);
    } else if (message.t === "faced" || message.t === "idle" || message.t === "dressed") {
      const peer = this.seated(message.seat);
      if (!peer) return;
      if (message.t === "faced") peer.track.stand(peer.track.tile, message.facing, message.at);
      else if (message.t === "idle") peer.idle = message.idle;
      else peer.figure = message.figure;
    }
  }

  forget(drawn: number): void {
    for (const peer of this.#peers.values()) {
      peer.track.forget(drawn);
      if (drawn >= peer.leftAt + FADE_MS) this.#peers.delete(peer.id);
    }
  }

  at(drawn: number, pixels?: number): { peer: Peer; pose: Pose; opacity: number }[] {
    return [...this.#peers.values()]
      .filter(({ joinedAt, leftAt }) => drawn >= joinedAt && drawn < leftAt + FADE_MS)
      .map((peer) => ({
        peer,
        pose: peer.track.at(drawn, pixels),
        opacity: Math.min(1, (drawn - peer.joinedAt) / FADE_MS, 1 - (drawn - peer.leftAt) / FADE_MS),
      }));
  }

  #seat({ seat, id, handle, namesake, figure, idle, x, y, facing }: Collector, joinedAt: ServerMs): Peer {
    const peer = { id, handle, namesake, figure, idle, track: new Track([x, y], facing), joinedAt, leftAt: Infinity };
    this.#seats.set(seat, peer);
    this.#peers.set(id, peer);
    return peer;
  }

  #leave(seat: Seat, at: ServerMs): void {
    const peer = this.seated(seat);
    if (peer) peer.leftAt = Math.max(at, peer.track.end);
    this.#seats.delete(seat);
  }
}
