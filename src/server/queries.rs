//! Answers the requests that need the database, one at a time for each client.

use std::{net::IpAddr, sync::Arc, time::Duration};

use tokio::{
    sync::mpsc,
    time::{MissedTickBehavior, interval},
};

use super::{
    MemberMessage, Node, Removal, conversation::RoomLine, names::acceptable_name,
    room_task::RoomCommand, uploads::PartialUpload,
};
use crate::protocol::{
    AccountReply, AccountRequest, MatchmakingReply, MatchmakingRequest, Player, RecordsReply,
    RecordsRequest, Refusal, Reply, RunRequest,
};

/// A request that needs the database.
pub(super) enum Query {
    Account(AccountRequest),
    Records(RecordsRequest),
    Matchmaking(MatchmakingRequest),
}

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
        mut questions: mpsc::Receiver<Query>,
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
            let reply = answer.unwrap_or_else(|reason| Some(Reply::refused(reason)));
            if let Some(reply) = reply
                && answers.send(reply).await.is_err()
            {
                return;
            }
        }
    }

    async fn answer(&mut self, query: Query) -> Result<Option<Reply>, Refusal> {
        match query {
            Query::Account(request) => self.answer_account(request).await.map(Some),
            Query::Records(request) => self.answer_records(request).await,
            Query::Matchmaking(request) => self.answer_matchmaking(request).await,
        }
    }

    async fn answer_account(&mut self, request: AccountRequest) -> Result<Reply, Refusal> {
        let database = &self.node.database;
        let now = self.node.now();
        let me = &self.player.id;
        match request {
            AccountRequest::Rename(typed) => self.rename(&typed).await,
            AccountRequest::MakeCode => {
                let code = database
                    .run("make a code", |db| db.make_code(me, now))
                    .await?;
                Ok(AccountReply::Code(code).into())
            }
            AccountRequest::Redeem(code) => {
                self.node.limits.codes.check(self.address)?;
                let token = database
                    .run("redeem a code", |db| db.redeem(&code, now))
                    .await?;
                Ok(AccountReply::Token(token.ok_or(Refusal::BadCode)?).into())
            }
            AccountRequest::DeleteAccount => {
                let removal = Removal::Player(me.clone());
                database
                    .run("delete a player", |db| db.remove(removal, now))
                    .await?;
                self.line
                    .order(|id, _| RoomCommand::RemovePlayer(id))
                    .await?;
                Ok(Reply::closed(Refusal::Deleted))
            }
        }
    }

    async fn answer_records(&mut self, request: RecordsRequest) -> Result<Option<Reply>, Refusal> {
        let node = &self.node;
        let database = &node.database;
        let now = node.now();
        let me = &self.player.id;
        let reply = match request {
            RecordsRequest::Profile(id) => {
                let profile = database
                    .run("read a profile", |db| db.profile(&id, now))
                    .await?;
                RecordsReply::Profile(profile.ok_or(Refusal::NotFound)?)
            }
            RecordsRequest::Standings(leaderboard) => {
                let reading = database.run("read a leaderboard", |db| {
                    db.standings(leaderboard, me, now)
                });
                RecordsReply::Standings(reading.await?)
            }
            RecordsRequest::Match(id) => {
                let view = database
                    .run("read a match", |db| db.whole_match(&id))
                    .await?;
                RecordsReply::Match(id, view)
            }
            RecordsRequest::RunEnd(zero) => {
                let end = database
                    .run("find a run", |db| db.run_end(me, zero))
                    .await?;
                RecordsReply::RunEnd(zero, end)
            }
            RecordsRequest::Replay(id) => RecordsReply::Replay(node.replay(&id, me).await?),
            RecordsRequest::Upload { text, is_last } => {
                return self
                    .upload
                    .add(&text, is_last, node, me, self.address)
                    .await;
            }
        };
        Ok(Some(reply.into()))
    }

    async fn answer_matchmaking(
        &mut self,
        request: MatchmakingRequest,
    ) -> Result<Option<Reply>, Refusal> {
        match request {
            MatchmakingRequest::Seek(is_seeking) => {
                let me = &self.player.id;
                self.node
                    .database
                    .run("leave the queue", |db| db.leave_queue(me, is_seeking))
                    .await?;
                self.is_seeking = is_seeking && self.player.bot_level.is_none();
                self.look_for_opponent().await
            }
            MatchmakingRequest::Run(request) => {
                self.start_run(request).await?;
                Ok(None)
            }
        }
    }

    async fn rename(&mut self, typed: &str) -> Result<Reply, Refusal> {
        let name = acceptable_name(typed)?;
        let id = &self.player.id;
        self.node
            .database
            .run("rename a player", |db| db.rename(id, &name))
            .await?;
        self.line.tell(MemberMessage::Renamed(name.clone())).await?;
        self.player.name = name;
        Ok(AccountReply::Renamed(self.player.clone()).into())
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
        Ok(room.map(|room| MatchmakingReply::Paired(room).into()))
    }
}
