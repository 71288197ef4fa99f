import type { MapName } from "./area.js";
import { stepMs } from "./grid.js";
import type { Collector, Seat, ServerMs, ToClient } from "./protocol.js";
import { type Sighting, Stays } from "./stays.js";
import { Track } from "./track.js";

const FADE_MS = 250;

export interface Peer {
  id: string;
  handle: string;
  namesake: number | undefined;
  figure: string;
  idle: boolean;
  stays: Stays;
}

/** The other collectors, on any map. Every `drawn` is the instant being drawn: the server's clock less the render delay. */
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

  /** Those who stay on `map` keep the steps that are still to be drawn, and then walk to where the roster has them. */
  replace(others: readonly Collector[], drawn: number, map: MapName = null): void {
    const before = this.#peers;
    this.#peers = new Map();
    this.#seats = new Map();
    for (const collector of others) {
      const stay = this.#seat(collector, -Infinity).stays.last;
      const old = before.get(collector.id)?.stays.last;
      if (old?.map !== map || stay.map !== map) continue;
      const { track } = old;
      const { tile } = stay.track;
      track.step(tile, true, Math.max(drawn, track.end) + stepMs(track.tile, tile, true), drawn);
      track.stand(tile, collector.facing, drawn);
      stay.track = track;
    }
  }

  apply(message: ToClient, drawn: number): void {
    if (message.t === "joined") {
      this.#leave(message.collector.seat, message.at);
      this.#seat(message.collector, message.at);
    } else if (message.t === "moved") {
      for (const [seat, x, y, run, offset] of message.moves) {
        this.seated(seat)?.stays.last.track.step([x, y], run, message.clock + offset, drawn);
      }
    } else if (message.t === "left") {
      this.#leave(message.seat, message.at);
    } else if (message.t === "entered") {
      const stays = this.seated(message.seat)?.stays;
      const [map, track] = [message.map ?? null, new Track([message.x, message.y], message.facing)];
      // Of one who is there already, it is the news that you missed while you were on another map.
      if (stays?.last.map === map) stays.last.track = track;
      else stays?.begin(map, track, Math.max(message.at, stays.last.track.end));
    } else if (message.t === "faced" || message.t === "idle" || message.t === "dressed") {
      const peer = this.seated(message.seat);
      if (!peer) return;
      const { track } = peer.stays.last;
      if (message.t === "faced") track.stand(track.tile, message.facing, message.at);
      else if (message.t === "idle") peer.idle = message.idle;
      else peer.figure = message.figure;
    }
  }

  forget(drawn: number): void {
    for (const peer of this.#peers.values()) {
      peer.stays.forget(drawn);
      if (peer.stays.isOver(drawn)) this.#peers.delete(peer.id);
    }
  }

  /** On coming to a map. You had none of the last steps of those who have just left it, so they are not drawn. */
  forgetLeavers(): void {
    for (const { stays } of this.#peers.values()) {
      stays.forgetAllButLast();
      if (stays.last.until < Infinity) stays.last.until = -Infinity;
    }
  }

  at(drawn: number, map: MapName, pixels?: number): { peer: Peer; pose: Sighting }[] {
    return [...this.#peers.values()].flatMap((peer) => {
      const pose = peer.stays.seen(map, drawn, pixels);
      return pose ? [{ peer, pose }] : [];
    });
  }

  #seat({ seat, id, handle, namesake, figure, idle, map, x, y, facing }: Collector, since: ServerMs): Peer {
    const stays = new Stays(FADE_MS, { map: map ?? null, track: new Track([x, y], facing), since });
    const peer = { id, handle, namesake, figure, idle, stays };
    this.#seats.set(seat, peer);
    this.#peers.set(id, peer);
    return peer;
  }

  #leave(seat: Seat, at: ServerMs): void {
    const stay = this.seated(seat)?.stays.last;
    if (stay) stay.until = Math.max(at, stay.track.end);
    this.#seats.delete(seat);
  }
}
