//! The room that a client's messages add up to.

use plaza_protocol::{Collector, Epoch, Seat, Step, Tile, ToClient, Welcome};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub room: String,
    pub zone: String,
    pub seat: Seat,
    pub epoch: Epoch,
    /// Where we are by our own account, which runs ahead of what the room has confirmed.
    pub tile: Tile,
    seats: Vec<Option<Collector>>,
}

impl View {
    pub fn new(welcome: &Welcome) -> Self {
        let (room, zone) = (welcome.room.clone(), welcome.zone.clone());
        let mut view = Self { room, zone, seat: welcome.seat, epoch: welcome.epoch, ..Self::default() };
        view.seat_only(&welcome.collectors);
        view.take_confirmed_tile();
        view
    }

    /// In seat order, ourselves included, each on the last tile that the room confirmed.
    pub fn collectors(&self) -> impl Iterator<Item = &Collector> {
        self.seats.iter().flatten()
    }

    pub fn collector(&self, seat: Seat) -> Option<&Collector> {
        self.seats.get(usize::from(seat.0))?.as_ref()
    }

    pub fn me(&self) -> Option<&Collector> {
        self.collector(self.seat)
    }

    pub fn apply(&mut self, message: &ToClient) {
        match message {
            ToClient::Moved { moves, .. } => {
                for &Step(seat, x, y, ..) in moves {
                    self.change(seat, |it| (it.facing, it.x, it.y) = (it.tile().facing(Tile::new(x, y)), x, y));
                }
            }
            ToClient::Welcome(welcome) => *self = Self::new(welcome),
            ToClient::Roster(roster) => {
                self.room.clone_from(&roster.room);
                self.seat = roster.seat;
                self.seat_only(&roster.collectors);
                if roster.epoch > self.epoch {
                    self.epoch = roster.epoch;
                    self.take_confirmed_tile();
                }
            }
            ToClient::Joined { collector, .. } => *self.place(collector.seat) = Some(collector.clone()),
            ToClient::Left { seat, .. } => *self.place(*seat) = None,
            ToClient::Faced { seat, facing, .. } => self.change(*seat, |it| it.facing = *facing),
            ToClient::Entered { seat, map, x, y, facing, epoch, .. } => {
                self.change(*seat, |it| (it.map, it.x, it.y, it.facing) = (map.clone(), *x, *y, *facing));
                if let Some(epoch) = epoch {
                    (self.tile, self.epoch) = (Tile::new(*x, *y), *epoch);
                }
            }
            ToClient::Idle { seat, idle } => self.change(*seat, |it| it.idle = *idle),
            ToClient::Dressed { seat, figure } => self.change(*seat, |it| it.figure.clone_from(figure)),
            ToClient::Correct { x, y, epoch } => (self.tile, self.epoch) = (Tile::new(*x, *y), *epoch),
            _ => {}
        }
    }

    fn seat_only(&mut self, collectors: &[Collector]) {
        self.seats.clear();
        for collector in collectors {
            *self.place(collector.seat) = Some(collector.clone());
        }
    }

    fn take_confirmed_tile(&mut self) {
        self.tile = self.me().map_or(self.tile, Collector::tile);
    }

    fn place(&mut self, seat: Seat) -> &mut Option<Collector> {
        let index = usize::from(seat.0);
        if index >= self.seats.len() {
            self.seats.resize(index + 1, None);
        }
        &mut self.seats[index]
    }

    fn change(&mut self, seat: Seat, how: impl FnOnce(&mut Collector)) {
        if let Some(Some(collector)) = self.seats.get_mut(usize::from(seat.0)) {
            how(collector);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use plaza_protocol::{Facing, Roster, ServerMs};

    fn collector(seat: u8, x: i32) -> Collector {
        let (id, handle, figure) = (format!("id{seat}").as_str().into(), String::new(), String::new());
        Collector { seat: Seat(seat), id, handle, figure, x, y: 0, ..Collector::default() }
    }

    fn roster(epoch: u32, collectors: Vec<Collector>) -> ToClient {
        ToClient::Roster(Roster { room: "UTC-1".into(), seat: Seat(0), epoch: Epoch(epoch), collectors, time: None })
    }

    #[test]
    fn messages_add_up() {
        let (mut view, at) = (View::default(), ServerMs(0));
        view.apply(&roster(1, vec![collector(0, 1), collector(1, 2)]));
        view.apply(&ToClient::Joined { collector: collector(7, 5), at });
        view.apply(&ToClient::Left { seat: Seat(1), at });
        let moves = vec![Step(Seat(7), 4, 0, false, 0), Step(Seat(200), 9, 9, false, 0)];
        view.apply(&ToClient::Moved { clock: at, moves });
        let seen: Vec<_> = view.collectors().map(|it| (it.seat.0, it.x, it.facing)).collect();
        assert_eq!(seen, [(0, 1, Facing::Down), (7, 4, Facing::Left)]);
    }

    #[test]
    fn our_own_tile_stands_until_the_epoch_rises() {
        let mut view = View { epoch: Epoch(1), tile: Tile::new(9, 0), ..View::default() };
        view.apply(&roster(1, vec![collector(0, 8)]));
        assert_eq!(view.tile.x, 9);
        view.apply(&roster(2, vec![collector(0, 7)]));
        assert_eq!(view.tile.x, 7);
        view.apply(&ToClient::Correct { x: 3, y: 0, epoch: Epoch(3) });
        assert_eq!((view.tile.x, view.epoch), (3, Epoch(3)));
    }
}
