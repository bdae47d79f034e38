//! Answers the requests that need the database, one at a time for each client.

use std::{net::IpAddr, sync::Arc, time::Duration};

use tokio::{
    sync::mpsc,
    time::{MissedTickBehavior, interval},
};

use super::{
    Node, Removal, conversation::RoomLine, names::acceptable_name, room_task::RoomCommand,
    uploads::PartialUpload,
};
use crate::protocol::{Player, Refusal, Reply, Request, RunRequest};

pub(super) struct Queries {
    node: Arc<Node>,
    address: IpAddr,
    player: Player,
    line: RoomLine,
    /// Whether the player is in the queue for a quick match.
    is_seeking: bool,
    upload: PartialUpload,
}

impl Queries {
    pub fn new(node: Arc<Node>, address: IpAddr, player: Player, line: RoomLine) -> Self {
        Self {
            node,
            address,
            player,
            line,
            is_seeking: false,
            upload: PartialUpload::default(),
        }
    }

    pub async fn answer_all(
        mut self,
        mut questions: mpsc::Receiver<Request>,
        answers: mpsc::Sender<Reply>,
    ) {
        let mut seconds = interval(Duration::from_secs(1));
        seconds.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let answer = tokio::select! {
                Some(question) = questions.recv() => self.answer(question).await,
                _ = seconds.tick(), if self.is_seeking => self.look_for_opponent().await,
                else => return,
            };
            let reply = answer.unwrap_or_else(|reason| Some(Reply::Refused(reason)));
            if let Some(reply) = reply
                && answers.send(reply).await.is_err()
            {
                return;
            }
        }
    }

    async fn answer(&mut self, question: Request) -> Result<Option<Reply>, Refusal> {
        let node = self.node.clone();
        let database = &node.database;
        let now = node.now();
        let me = self.player.id.clone();
        let reply = match question {
            Request::Rename(typed) => self.rename(&typed).await?,
            Request::MakeCode => Reply::Code(
                database
                    .run("make a code", |db| db.make_code(&me, now))
                    .await?,
            ),
            Request::Redeem(code) => {
                node.limits.codes.check(self.address)?;
                let token = database
                    .run("redeem a code", |db| db.redeem(&code, now))
                    .await?;
                Reply::Token(token.ok_or(Refusal::BadCode)?)
            }
            Request::DeleteAccount => {
                let removal = Removal::Player(me);
                database
                    .run("delete a player", |db| db.remove(removal, now))
                    .await?;
                self.line
                    .order(|id, _| RoomCommand::RemovePlayer(id))
                    .await?;
                Reply::Closed(Refusal::Deleted)
            }
            Request::Profile(id) => {
                let profile = database
                    .run("read a profile", |db| db.profile(&id, now))
                    .await?;
                Reply::Profile(profile.ok_or(Refusal::NotFound)?)
            }
            Request::Standings(leaderboard) => {
                let reading = database.run("read a leaderboard", |db| {
                    db.standings(leaderboard, &me, now)
                });
                Reply::Standings(reading.await?)
            }
            Request::Match(id) => {
                let view = database
                    .run("read a match", |db| db.whole_match(&id))
                    .await?;
                Reply::Match(id, view)
            }
            Request::RunEnd(zero) => Reply::RunEnd(
                zero,
                database
                    .run("find a run", |db| db.run_end(&me, zero))
                    .await?,
            ),
            Request::Replay(id) => Reply::Replay(node.replay(&id, &me).await?),
            Request::Upload { text, is_last } => {
                return self
                    .upload
                    .add(&text, is_last, &node, &me, self.address)
                    .await;
            }
            Request::Seek(is_seeking) => {
                database
                    .run("leave the queue", |db| db.leave_queue(&me, is_seeking))
                    .await?;
                self.is_seeking = is_seeking && self.player.bot_level.is_none();
                return self.look_for_opponent().await;
            }
            Request::Run(request) => return self.start_run(request).await.map(|()| None),
            _ => return Err(Refusal::BadMessage),
        };
        Ok(Some(reply))
    }

    async fn rename(&mut self, typed: &str) -> Result<Reply, Refusal> {
        let name = acceptable_name(typed)?;
        let id = &self.player.id;
        self.node
            .database
            .run("rename a player", |db| db.rename(id, &name))
            .await?;
        self.line.tell(Request::Rename(name.clone())).await?;
        self.player.name = name;
        Ok(Reply::Renamed(self.player.clone()))
    }

    async fn start_run(&self, request: RunRequest) -> Result<(), Refusal> {
        let node = &self.node;
        if *node.is_stopping.borrow() {
            return Err(Refusal::Stopping);
        }
        if !self.line.has_room() || self.player.bot_level.is_some() {
            return Err(Refusal::BadMessage);
        }
        let seed = (node.facilities.seeds)();
        let beginning = node.database.run("begin a run", |db| {
            db.begin_run(request, self.player.id.clone(), seed, node.now())
        });
        match beginning.await? {
            Some(run) => self.line.order(|_, _| RoomCommand::Run(run)).await,
            None if request.is_practice => Err(Refusal::DailyNotTried),
            None => Err(Refusal::NotFound),
        }
    }

    async fn look_for_opponent(&mut self) -> Result<Option<Reply>, Refusal> {
        if !self.is_seeking {
            return Ok(None);
        }
        let now = self.node.now();
        let id = &self.player.id;
        let room = self
            .node
            .database
            .run("look for an opponent", |db| db.seek(id, now))
            .await?;
        self.is_seeking = room.is_none();
        Ok(room.map(Reply::Paired))
    }
}
